"""What one picture says about one mat, before any verdict."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from vision.frames import Picture
from vision.pieces.changes import Changes
from vision.pieces.context import OUT_OF_PLAY
from vision.pieces.network import Floats
from vision.sightings import Content, PieceKind

OTHER = "?"
"""Stands for every color that is not in play."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Detection:
    """A place where a piece may rest, in the mat's millimeters, and how likely each thing is there."""

    x: float
    y: float
    score: float
    """The probability that something is there."""
    colors: Mapping[str, float]
    """If it is one piece: probabilities over all colors of this kind of piece."""
    stacks: Mapping[Content, float] = field(default_factory=dict)
    """If something is there: the probability of each stack, with its colors from the bottom up."""
    sizes: tuple[str, ...] = ()
    """Of a pyramid and of any on it, from the bottom up."""
    tint: tuple[float, float, float] = (1.0, 1.0, 1.0)
    """Its blue, green and red over those of the paper nearby."""
    unshaded: Mapping[str, float] | None = None
    """`colors` as the networks gave them, where taught or learned colors have changed them."""

    @property
    def color(self) -> str:
        return max(self.colors, key=self.colors.__getitem__)

    @property
    def is_lone(self) -> bool:
        return self.score * (1 - sum(self.stacks.values())) >= 0.5

    def size_of(self, level: int) -> str | None:
        return self.sizes[min(level, len(self.sizes) - 1)] if self.sizes else None

    def from_the_bottom(self, content: Content) -> Content:
        """These colors in their likeliest order."""
        if content == (OTHER,):
            return (self.color,)
        orders = (stack for stack in self.stacks if len(stack) == len(content) and tuple(sorted(stack)) == content)
        return max(orders, key=self.stacks.__getitem__, default=content)

    def chances(self, colors: Collection[str]) -> dict[Content, float]:
        """The probability of each content, with these colors in play."""
        alone, weights = max(1 - sum(self.stacks.values()), 1e-6), defaultdict[Content, float](float)
        for color, chance in self.colors.items():
            content, prior = ((color,), 1) if color in colors else ((OTHER,), OUT_OF_PLAY)
            weights[content] += alone * chance * prior
        for stack, chance in self.stacks.items():
            if all(color in colors for color in stack):
                weights[tuple(sorted(stack))] += chance
        total = sum(weights.values())
        plausible = min(total, 1.0)
        # A faint detection in a color that nobody plays is a shadow or a glint. A plain one stays, whatever its color.
        there = self.score if self.score >= 0.5 else self.score * plausible / (self.score * plausible + 1 - self.score)
        return {(): 1 - there} | {content: there * weight / total for content, weight in weights.items()}

    def among(self, colors: Collection[str]) -> dict[str, float]:
        """The probabilities if it must have one of these colors; of all colors if none is named."""
        shares = {color: self.colors.get(color, 0.0) + 1e-9 for color in colors or self.colors}
        total = sum(shares.values())
        return {color: share / total for color, share in shares.items()}


@dataclass(frozen=True, slots=True, eq=False)
class NetworkOutputs:
    """What the networks made of a mat's view. It holds for as long as the view stays the same."""

    cells: Floats
    """The view's `cell_means`."""
    logits: Picture
    """The detector's, in half precision."""
    close_ups: dict[tuple[int, int, int], Floats]
    """By their peaks' channel, row and column."""


@dataclass(frozen=True, slots=True, kw_only=True)
class MatEvidence:
    """What the networks make of one mat, as probabilities."""

    kind: PieceKind
    detections: tuple[Detection, ...] = ()
    """Doubtful ones too."""
    changes: Changes | None = None
    """Since the reading that this one was compared with. None if there was none."""
    outputs: NetworkOutputs | None = None
    """For the next reading to build on."""
    cover: float = 0.0
    """The share of the field that a hand or another large thing hides."""
    covered: bool = False
    trouble: str = ""
    """A `Trouble` other than a cover, under which no count can be trusted; or empty."""
    flaw: str = ""
    """A milder `Trouble` of camera, lamp or paper, which is the likely cause of any doubt; or empty."""
    paper: tuple[float, float, float] = (255.0, 255.0, 255.0)
    """Blue, green and red as pictured."""
    glare: float = 0.0
    """The share of the markers whose black is washed out."""
    blur_mm: float = 0.0
    """The standard deviation of the blur at the markers' edges."""
    noise: float = 0.0
    """The paper's grain over its brightness."""

    @property
    def is_usable(self) -> bool:
        return not self.covered and not self.trouble
