"""What keeps the camera from reading, in words for the players."""

from typing import Self

from i18n import Text, joined, tr


class Cause(Text):
    """A clause that names a cause, and after a semicolon what helps."""

    advice: Text
    """The same as two sentences."""

    def __new__(cls, cause: str, remedy: str = "") -> Self:
        # Translators: as in "there is glare on the mat; please move the lamp". It follows a colon.
        clause = super().__new__(cls, tr("{cause}; {remedy}", cause=cause, remedy=remedy) if remedy else cause)
        clause.advice = joined(*(tr("{Cause}.", cause=part) for part in (cause, remedy) if part))
        return clause


class Trouble:
    """The causes that are told apart."""

    COVERED = Cause(tr("a hand or something else is over the mat"))
    PATCH = Cause(
        tr("a shadow or a small thing hides part of the mat"),
        tr("please clear it, spread the pieces out or add a lamp"),
    )
    PILED = Cause(tr("pieces are stacked or heaped"), tr("please spread them out"))
    STRANGER = Cause(tr("something that is not one of the pieces lies on the mat"), tr("please take it off"))

    OUT_OF_VIEW = Cause(tr("part of the mat is out of view"), tr("please slide it toward the middle"))
    TWICE = Cause(tr("two sheets of this mat are on the table"), tr("please take one away"))
    OVERLAP = Cause(tr("two mats overlap"), tr("please slide them apart"))
    SMALL_PRINT = Cause(
        tr("the mat is printed too small for its pieces"),
        tr("please print the mats full size, one to a page"),
    )
    FAINT_PRINT = Cause(
        tr("the print on the mats is faint"), tr("please print them again in full black, not in draft mode")
    )
    TINTED = Cause(
        tr("the paper or the light is strongly colored"),
        tr("please print the mats on white paper, and use a white lamp"),
    )

    DARK = Cause(tr("it is too dark"), tr("please turn on a lamp"))
    GLARE = Cause(tr("there is glare on the mat"), tr("please move the mat or the lamp a little, and use matte paper"))
    BURNT = Cause(
        tr("the picture is washed out by too much light"), tr("please dim the lamp, or lower the camera's exposure")
    )
    BANDS = Cause(
        tr("a flickering lamp draws bands across the picture"),
        tr("please turn its dimmer fully up, or use another lamp"),
    )

    BLACK = Cause(tr("the picture is black"), tr("please uncover the lens, or turn on a lamp"))
    FAR = Cause(tr("the mat is too small in the picture"), tr("please lower the camera or use a larger picture"))
    FEW_PIXELS = Cause(tr("the picture has too few pixels"), tr("please set the camera to 1920 x 1080 or more"))
    BLURRED = Cause(tr("the picture is blurred"), tr("please check the camera's focus and keep it still"))
    SHAKING = Cause(tr("the camera shakes"), tr("please steady its stand"))
    TORN = Cause(
        tr("the camera's pictures arrive torn"), tr("please try another cable or port, or a better Wi-Fi signal")
    )
    INTERLACED = Cause(
        tr("the camera's pictures are interlaced"), tr("please set it to a progressive format, such as 1080p")
    )
    BLOCKY = Cause(tr("the picture is compressed into blocks"), tr("please set the camera to a higher quality"))
    SQUEEZED = Cause(
        tr("the picture is squeezed out of shape"), tr("please set the camera to its own format, such as 16:9")
    )
    COLORLESS = Cause(tr("the picture has no color"), tr("please use a color camera in its day mode"))
    INFRARED = Cause(
        tr("the camera has no infrared filter, so colors fade"),
        tr("please use one with a filter, or only LED light"),
    )
