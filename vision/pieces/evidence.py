"""What one picture says about one mat, before any verdict."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum

from vision.sightings import PieceKind


class Trouble(StrEnum):
    """What keeps a mat from being read, in words for the players."""

    COVERED = "a hand or something else is over the mat"
    OUT_OF_VIEW = "part of the mat is out of view; please slide it toward the middle"
    TWICE = "two sheets of this mat are on the table; please take one away"
    FAR = "the mat is too small in the picture; please lower the camera or use a larger picture"
    DARK = "it is too dark; please turn on a lamp"
    COLORLESS = "the picture has no color; please use a color camera in its day mode"
    BLURRED = "the picture is blurred; please check the camera's focus and keep it still"
    GLARE = "there is glare on the mat; please move the mat or the lamp a little"
    PATCH = "a shadow or a small thing hides part of the mat; please clear it, spread the pieces out or add a lamp"
    PILED = "pieces are stacked or heaped; please spread them out"
    STRANGER = "something that is not one of the pieces lies on the mat; please take it off"


@dataclass(frozen=True, slots=True, kw_only=True)
class Candidate:
    """A place where a piece may rest, in the mat's millimeters."""

    x: float
    y: float
    score: float
    """The probability that something is there."""
    colors: Mapping[str, float]
    """Probabilities over all colors of this kind of piece."""
    size: str | None = None
    on_top: bool = False
    stranger: float = 0.0
    """The probability that it is no piece of this kind, but a sweet or a die."""
    tint: tuple[float, float, float] = (1.0, 1.0, 1.0)
    """Its blue, green and red over those of the paper nearby."""

    def among(self, colors: Collection[str]) -> dict[str, float]:
        """The probabilities if it must have one of these colors; of all colors if none is named."""
        shares = {color: self.colors.get(color, 0.0) + 1e-9 for color in colors or self.colors}
        total = sum(shares.values())
        return {color: share / total for color, share in shares.items()}


@dataclass(frozen=True, slots=True, kw_only=True)
class MatEvidence:
    """What the networks make of one mat, as probabilities."""

    kind: PieceKind
    candidates: tuple[Candidate, ...] = ()
    """Doubtful ones too."""
    unfound: float = 0.0
    """The probability that some piece is so well hidden that it is not among them."""
    cover: float = 0.0
    """The share of the field that a hand or another large thing hides."""
    covered: bool = False
    trouble: str = ""
    """A `Trouble` other than a cover, under which no count can be trusted; or empty."""
    paper: tuple[float, float, float] = (255.0, 255.0, 255.0)
    """Blue, green and red as pictured."""
    glare: float = 0.0
    """The share of the markers whose black is washed out."""
    blur_mm: float = 0.0
    """The standard deviation of the blur at the markers' edges."""
    noise: float = 0.0
    """The paper's grain over its brightness."""
