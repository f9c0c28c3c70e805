"""From the context network's logits for each peak to probabilities."""

from collections.abc import Collection, Iterator

import numpy as np

from vision.pieces import layout
from vision.pieces.context import THERE, UNFOUND, pair_logits
from vision.pieces.evidence import Detection
from vision.pieces.layout import LEVELS, PAINTS
from vision.pieces.network import Floats
from vision.pieces.peaks import on_mat, sigmoid, softmax
from vision.pieces.scan import Scan
from vision.sightings import COLORS, Content, PieceKind

FAINTEST = 0.02
"""The lowest score that is reported."""
MISNAMED = 0.02
"""In choosing close-ups: how likely a piece is to look like a color that is not in play, against one that is."""
MOST_CLOSE_UPS = 24
"""A mat with more doubts than these is not going to be sure."""
BY_ITSELF = 0.2
"""In whether a pyramid is a stack: the weight of its own looks beside the context. See docs/recognition.md."""
RAREST_STACK = 1e-4
STRANGER = 0.9
"""Real pieces never look quite like the rendered ones, so only a plain stranger is taken for one."""


class Probabilities:
    """For each peak of a scan: whether something is there, its color, and any pieces on top of it."""

    def __init__(self, logits: Floats, by_itself: Floats, scan: Scan, kind: PieceKind) -> None:
        """`by_itself` is each peak's logit for a stack before the context network weighed it."""
        self._scan, self._kind, count = scan, kind, len(logits)
        own, channels = [PAINTS.index(color) for color in COLORS[kind]], np.array([peak.channel for peak in scan.peaks])
        self._there, self._on_mat = sigmoid(logits[:, THERE]), on_mat(scan.peaks)
        above = sigmoid(logits[:, layout.ABOVE])
        above[:, 0] += BY_ITSELF * (channels == 0) * (sigmoid(by_itself) - above[:, 0])
        self._heights = -np.diff(above.cumprod(axis=1), axis=1, append=0)
        """Of two, three and four pieces."""
        self._unfound = sigmoid(logits[:, UNFOUND])
        self._colors = softmax(logits[:, layout.ALONE][:, own])
        self._pairs = softmax(pair_logits(logits)[:, own][:, :, own], axis=(1, 2))
        self._thirds = softmax(logits[:, layout.PAINT].reshape(count, LEVELS, -1)[:, 2, own])
        self._forms = softmax(logits[:, layout.FORM].reshape(count, LEVELS, -1))
        if kind == "zoob":
            # Each ZOOB color has its own peaks, so a doubt between two colors shows as two doubtful detections.
            zoobs, same = channels > 0, np.eye(len(own), dtype=np.float32)[channels - 1]
            self._colors[zoobs] = self._thirds[zoobs] = same[zoobs]
            self._pairs[zoobs] = (same[:, None] * same[:, :, None])[zoobs]
        # A black pyramid from straight above may show no facets, and then nothing tells it from a black block.
        not_black = 1 - self._colors[:, own.index(PAINTS.index("black"))] if kind == "pyramid" else 0
        strange = ((channels > 0) != (kind == "zoob")) | (self._forms[:, 0, -1] * not_black >= STRANGER)
        self._strangers = strange & (self._there * self._on_mat >= 0.5)

    @property
    def has_stranger(self) -> bool:
        return bool(self._strangers.any())

    def doubts(self, colors: Collection[str], least: float) -> list[int]:
        """The indexes of the peaks that are worth a close-up, the most doubtful first."""
        in_play = self._in_play(colors)
        named = (self._colors * in_play).max(axis=1) / (self._colors @ np.maximum(in_play, MISNAMED))
        doubts = (1 - self._there * (1 - self._heights.sum(axis=1)) * named) * (self._on_mat > 0)
        return [at for at in np.argsort(-doubts)[:MOST_CLOSE_UPS].tolist() if doubts[at] > least]

    def detections(self, colors: Collection[str], *, strangers: bool = False) -> Iterator[Detection]:
        """Stacks are made of these colors. Things that are no pieces are left out, unless `strangers` are wanted."""
        scores, stacks = self._there * self._on_mat, self._stacks(self._in_play(colors))
        for at in np.flatnonzero((scores >= FAINTEST) & (strangers | ~self._strangers)).tolist():
            (x, y), sizes = self._scan.peaks[at].rest, self._forms[at, :, :-1].argmax(axis=1)
            yield Detection(
                x=x,
                y=y,
                score=float(scores[at]),
                colors=dict(zip(COLORS[self._kind], self._colors[at].tolist(), strict=True)),
                stacks=stacks[at],
                sizes=tuple(layout.SIZES[size] for size in sizes) if self._kind == "pyramid" else (),
                tint=self._scan.tints[at],
            )

    def _in_play(self, colors: Collection[str]) -> Floats:
        return np.array([color in colors or not colors for color in COLORS[self._kind]], np.float32)

    def _stacks(self, in_play: Floats) -> list[dict[Content, float]]:
        def among(chances: Floats, allowed: Floats) -> Floats:
            chances = (chances + 1e-9) * allowed
            return np.asarray(chances / chances.sum(axis=tuple(range(1, chances.ndim)), keepdims=True))

        pairs, unfound = among(self._pairs, np.outer(in_play, in_play)), self._unfound[:, None, None]
        two, three, four = self._heights.T[..., None, None] * (1 - unfound)
        # A piece that has no peak of its own is counted with the one that hides it.
        hidden = among(self._colors, in_play)[..., None] * in_play / in_play.sum()
        triples = pairs[..., None] * among(self._thirds, in_play)[:, None, None]
        by_height = {2: two * pairs + unfound * hidden, 3: three[..., None] * triples, 4: four[..., None] * triples}
        names, stacks = np.array(COLORS[self._kind], object), [dict[Content, float]() for _ in pairs]
        for height, chances in by_height.items():
            peaks, *levels = where = np.nonzero(chances > RAREST_STACK)
            colors = zip(*(names[level] for level in [*levels, levels[-1]][:height]), strict=True)
            for at, stack, chance in zip(peaks.tolist(), colors, chances[where].tolist(), strict=True):
                stacks[at][stack] = chance
        return stacks
