"""Counting pieces on mats, and saying how to get from one count to another."""

from collections import Counter
from collections.abc import Callable, Container, Mapping
from typing import Annotated, Literal, Self, TypeAlias

from msgspec import Meta

from assistant.rules.verdicts import Doubt
from i18n import Text, listed, tr, trn
from vision.color_names import color_name
from vision.sightings import CENTER, MatSighting, Piece, PieceKind, Sighting

Count: TypeAlias = Annotated[int, Meta(ge=0, le=999)]
"""Of one color, as a player or a file may give it."""
Counts: TypeAlias = Mapping[str, int]
"""Pieces by color."""
Mats: TypeAlias = Mapping[str, Counts]


class Transfer(Text):
    """A step that mends the table: its sentence, which also carries what a page needs to picture it."""

    values: Mapping[str, object]

    def __new__(
        cls, text: str, thing: Literal["piece", "pawn", "tile"], pieces: Counts, source: str | None, target: str | None
    ) -> Self:
        """`pieces` counts colors or tiles. The places are mats, or for a pawn spaces; None is off the table."""
        step = super().__new__(cls, text)
        step.values = {"thing": thing, "pieces": tidy(pieces), "from": source, "to": target}
        return step

    def __reduce__(self) -> tuple[object, ...]:
        return Transfer, (Text(self), *self.values.values())


def tidy(counts: Counts) -> dict[str, int]:
    """The one way that counts are stored, so that equal mats compare and encode alike."""
    return {color: count for color, count in sorted(counts.items()) if count > 0}


def size(counts: Counts) -> int:
    return sum(counts.values())


def totals(mats: Mats) -> Counter[str]:
    return sum(map(Counter, mats.values()), Counter())


def moved(mats: Mats, source: str, target: str, pieces: Counts) -> dict[str, Counts]:
    """The mats after some pieces, which `source` has to hold, went to `target`."""
    return {
        **mats,
        source: tidy(Counter(mats[source]) - Counter(pieces)),
        target: tidy(Counter(mats[target]) + Counter(pieces)),
    }


def as_sightings(mats: Mats) -> dict[str, MatSighting]:
    return {name: MatSighting(pieces=tuple(map(Piece, Counter(mat).elements()))) for name, mat in mats.items()}


def sure_mats(sighting: Sighting, names: Container[str]) -> dict[str, Counts]:
    """The counts on those of the named mats that the camera is sure of."""
    return {name: tidy(mat.counts) for name, mat in sighting.of(MatSighting).items() if mat.sure and name in names}


def uncounted(sighting: Sighting, name: str, place: Callable[[str], str]) -> Doubt:
    """What would help with a mat that is not sure, or not found. `place` names a mat as in "Ana's mat"."""
    if mat := sighting.of(MatSighting).get(name):
        return Doubt(tr("I cannot count {mat}: {why}.", mat=place(name), why=mat.why), busy=mat.busy, region=name)
    if name == CENTER:
        return Doubt(tr("I cannot find the center mat. Lay it where the camera sees its corners."), region=name)
    lost = tr(
        "I cannot find {mat} (number {number}). Lay it where the camera sees its corners.", mat=place(name), number=name
    )
    return Doubt(lost, region=name)


def spoken(counts: Counts, kind: PieceKind = "pyramid") -> str:
    """Say counts as in "1 blue and 2 red"."""

    def say(count: int, color: str) -> str:
        if kind == "zoob":
            # Translators: "2 red", of ZOOB pieces.
            return trn("zoob|{count} {color}", "{count} {color}", count, color=color)
        # Translators: "2 red", of pyramids.
        return trn("pyramid|{count} {color}", "{count} {color}", count, color=color)

    return listed(say(count, color_name(color)) for color, count in tidy(counts).items())


def transfers(seen: Mats, wanted: Mats) -> dict[tuple[str | None, str | None], Counter[str]]:
    """The fewest pieces to move, by source and target. None stands for a place off the mats."""
    spare = {name: Counter(mat) - Counter(wanted[name]) for name, mat in seen.items()}
    found: dict[tuple[str | None, str | None], Counter[str]] = {}
    for target, mat in seen.items():
        lacking = Counter(wanted[target]) - Counter(mat)
        for source in seen:
            if pieces := spare[source] & lacking:
                found[source, target] = pieces
                spare[source] -= pieces
                lacking -= pieces
        if lacking:
            found[None, target] = lacking
    found.update({(source, None): pieces for source, pieces in spare.items() if pieces})
    return found


def steps(seen: Mats, wanted: Mats, place: Callable[[str], str], kind: PieceKind = "pyramid") -> tuple[str, ...]:
    """`transfers` as sentences. `place` names a mat as in "Ana's mat"."""

    def say(source: str | None, target: str | None, pieces: Counts) -> str:
        words = spoken(pieces, kind)
        if source and target:
            return tr(
                "Move {pieces} from {source} to {target}.", pieces=words, source=place(source), target=place(target)
            )
        if source:
            return tr("Take {pieces} off {source}.", pieces=words, source=place(source))
        return tr("Add {pieces} to {target}.", pieces=words, target=place(target or ""))

    found = transfers(seen, wanted).items()
    return tuple(Transfer(say(*places, pieces), "piece", pieces, *places) for places, pieces in found)
