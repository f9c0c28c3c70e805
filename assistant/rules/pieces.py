"""Counting pieces on mats, and saying how to get from one count to another."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from typing import Annotated, Literal, Self, TypeAlias

from msgspec import Meta

from assistant.rules.verdicts import Doubt
from i18n import Text
from vision.sightings import CENTER, MatSighting, Piece, Sighting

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
        return Doubt(f"I cannot count {place(name)}: {mat.why.rstrip('.')}.", busy=mat.busy, region=name)
    label = "mat" if name == CENTER else f"(number {name})"
    return Doubt(f"I cannot find {place(name)} {label}. Lay it where the camera sees its corners.", region=name)


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def instead(news: str) -> str:
    """The news of a move that replaces an earlier one."""
    return f"{news.removesuffix('.')} instead."


def listed(words: Iterable[str], link: str = "and") -> str:
    """Join words as in "Ana, Ben and Cleo"."""
    *most, last = [*words] or ["nothing"]
    return f"{', '.join(most)} {link} {last}" if most else last


def numbered(count: int, noun: str) -> str:
    """Say a number of things, as in "1 coin" and "2 coins"."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def spoken(counts: Counts) -> str:
    """Say counts as in "1 blue and 2 red"."""
    return listed(f"{count} {color}" for color, count in tidy(counts).items())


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


def steps(seen: Mats, wanted: Mats, place: Callable[[str], str]) -> tuple[str, ...]:
    """`transfers` as sentences. `place` names a mat as in "Ana's mat"."""

    def say(source: str | None, target: str | None, pieces: Counts) -> str:
        if source and target:
            return f"Move {spoken(pieces)} from {place(source)} to {place(target)}."
        if source:
            return f"Take {spoken(pieces)} off {place(source)}."
        return f"Add {spoken(pieces)} to {place(target or '')}."

    found = transfers(seen, wanted).items()
    return tuple(Transfer(say(*places, pieces), "piece", pieces, *places) for places, pieces in found)
