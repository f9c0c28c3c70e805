"""Learns the colors that the networks misname at this table, from answers and from tables that add up."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from vision.pieces.evidence import Detection
from vision.pieces.shades import distance, shade_of
from vision.sightings import PieceKind, Shade

CONFUSED = 0.1
"""A second color's probability from which a piece counts as confusable."""
CONFUSED_PIECES = 3
CONFUSED_SHARE = 0.25
"""Of the pieces of two colors. Fewer are single pieces that lie awkwardly."""


def learn(
    known: Sequence[Shade], kind: PieceKind, pieces: Iterable[tuple[str, Detection]], answered: Iterable[str] = ()
) -> tuple[Shade, ...]:
    """With a shade for each color that is misnamed, by many pieces or one that was `answered`, and what it passes for.

    `pieces` are lone ones with their true color, as the networks alone saw them.
    """
    shown = defaultdict(list)
    for color, piece in pieces:
        shown[color].append(piece)
    misnamed = Counter((color, piece.color) for color in shown for piece in shown[color] if piece.color != color)
    colors = {*answered}.intersection(color for color, _ in misnamed)
    colors |= {color for (color, _), count in misnamed.items() if count >= max(2, CONFUSED_SHARE * len(shown[color]))}
    colors |= {seen for color, seen in misnamed if color in colors and seen in shown}
    new = {color: shade_of(color, kind, shown[color]) for color in sorted(colors)}
    for color in new:
        if any(min(new, key=lambda name: distance(new[name], piece.tint)) != color for piece in shown[color]):
            return tuple(known)  # Their tints do not tell them apart either.
    return (*(shade for shade in known if shade.kind != kind or shade.name not in new), *new.values())


def alike(pieces: Iterable[Detection], colors: Sequence[str], totals: Mapping[str, int]) -> tuple[tuple[str, str], ...]:
    """Pairs of colors that many pieces hover between, where the totals or the pieces put both on the table."""
    ranked = [sorted(piece.among(colors).items(), key=lambda item: -item[1])[:2] for piece in pieces]
    seen = Counter(best[0][0] for best in ranked)
    confused = Counter(frozenset(dict(best)) for best in ranked if best[-1][1] >= CONFUSED)
    return tuple(
        (one, other)
        for one, other in itertools.combinations([color for color in colors if totals.get(color) or seen[color]], 2)
        if confused[frozenset((one, other))] >= max(CONFUSED_PIECES, CONFUSED_SHARE * (seen[one] + seen[other]))
    )
