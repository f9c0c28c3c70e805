"""What a restore did, counted by part and put into words for the owner."""

from collections import Counter, defaultdict
from collections.abc import Callable

from i18n import listed, tr

_PARTS = {
    "games": tr("Games"),
    "photos": tr("Photos of moves"),
    "boxes": tr("Boxes"),
    "versions": tr("Earlier versions of boxes"),
    "drafts": tr("Half-taught boxes"),
    "colors": tr("Colors"),
    "players": tr("Players"),
}
_RESULTS: dict[str, Callable[[int], str]] = {
    "added": lambda count: tr("restore|{count} added", count=count),
    "known": lambda count: tr("restore|{count} here already", count=count),
    "extended": lambda count: tr("restore|{count} brought up to date", count=count),
    "forked": lambda count: tr("restore|{count} played on differently here and there, and kept both ways", count=count),
    "no room": lambda count: tr("restore|{count} left out for lack of room", count=count),
    "kept": lambda count: tr("restore|{count} kept as it is here", count=count),
    "kept color": lambda count: tr("restore|{count} kept as taught here", count=count),
    "learned": lambda count: tr("restore|{count} added as learned in play", count=count),
    "kept both": lambda count: tr(
        "restore|{count} kept as it is here, with the backup's as an earlier version", count=count
    ),
    "replaced": lambda count: tr("restore|{count} replaced, with this table's kept as an earlier version", count=count),
    "put aside": lambda count: tr(
        "restore|{count} put aside for lack of room, to be brought back under Your boxes", count=count
    ),
    "outdated": lambda count: tr("restore|{count} left out, as its box has been saved here since", count=count),
}


class RestoreReport:
    """Counts what became of each thing in a backup."""

    def __init__(self) -> None:
        self.counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._names: defaultdict[tuple[str, str], list[str]] = defaultdict(list)

    def note(self, part: str, result: str, name: str = "") -> None:
        self.counts[part][result] += 1
        self._names[part, result] += [name] if name else []

    def lines(self) -> list[str]:
        return [
            # Translators: "Games: 3 added; 2 here already." The results have to suit every part, whatever its gender.
            tr("restore|{part}: {results}.", part=title, results=self._results(part))
            for part, title in _PARTS.items()
        ]

    def _results(self, part: str) -> str:
        results = [self._result(part, result, count) for result, count in self.counts[part].items()]
        return listed(results, "semicolon") if results else tr("none in this backup")

    def _result(self, part: str, result: str, count: int) -> str:
        words, names = _RESULTS[result](count), self._names[part, result]
        return tr("{result} ({names})", result=words, names=listed(names, "comma")) if names else words
