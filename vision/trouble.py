"""What keeps the camera from reading, in words for the players."""

from enum import StrEnum


class Trouble(StrEnum):
    """Each names a cause, and after a semicolon what helps."""

    COVERED = "a hand or something else is over the mat"
    PATCH = "a shadow or a small thing hides part of the mat; please clear it, spread the pieces out or add a lamp"
    PILED = "pieces are stacked or heaped; please spread them out"
    STRANGER = "something that is not one of the pieces lies on the mat; please take it off"

    OUT_OF_VIEW = "part of the mat is out of view; please slide it toward the middle"
    TWICE = "two sheets of this mat are on the table; please take one away"
    OVERLAP = "two mats overlap; please slide them apart"
    SMALL_PRINT = "the mat is printed too small for its pieces; please print the mats full size, one to a page"
    FAINT_PRINT = "the print on the mats is faint; please print them again in full black, not in draft mode"
    TINTED = "the paper or the light is strongly colored; please print the mats on white paper, and use a white lamp"

    DARK = "it is too dark; please turn on a lamp"
    GLARE = "there is glare on the mat; please move the mat or the lamp a little, and use matte paper"
    BURNT = "the picture is washed out by too much light; please dim the lamp, or lower the camera's exposure"
    BANDS = "a flickering lamp draws bands across the picture; please turn its dimmer fully up, or use another lamp"

    BLACK = "the picture is black; please uncover the lens, or turn on a lamp"
    FAR = "the mat is too small in the picture; please lower the camera or use a larger picture"
    FEW_PIXELS = "the picture has too few pixels; please set the camera to 1920 x 1080 or more"
    BLURRED = "the picture is blurred; please check the camera's focus and keep it still"
    SHAKING = "the camera shakes; please steady its stand"
    TORN = "the camera's pictures arrive torn; please try another cable or port, or a better Wi-Fi signal"
    SQUEEZED = "the picture is squeezed out of shape; please set the camera to its own format, such as 16:9"
    COLORLESS = "the picture has no color; please use a color camera in its day mode"
    INFRARED = "the camera has no infrared filter, so colors fade; please use one with a filter, or only LED light"

    @property
    def advice(self) -> str:
        """As two sentences."""
        return " ".join(f"{part[0].upper()}{part[1:]}." for part in self.split("; "))
