"""A sighting, by seat."""

from collections import Counter

from assistant.games.zoob.position import Position
from assistant.rules.pieces import Counts, Mats, Transfer, size, spoken, tidy, transfers, uncounted
from assistant.rules.verdicts import Doubt
from i18n import tr
from vision.sightings import BOARD, BoardSighting, MatSighting, Sighting


class SeatSighting:
    """The sure parts of a sighting that matter in a position."""

    def __init__(self, position: Position, sighting: Sighting) -> None:
        self._state = state = position.state
        board = sighting.of(BoardSighting).get(BOARD)
        self.board = bool(board and board.sure)
        on_board = board.pawns if board and board.sure else {}
        self.pawns = {seat: on_board[color] for seat, color in state.colors.items() if color in on_board}
        sure = {seat: mat for seat in position.counted if (mat := sighting.of(MatSighting).get(seat)) and mat.sure}
        self.mats: dict[str, Counts] = {seat: tidy(mat.counts) for seat, mat in sure.items()}
        self.joints = {seat: mat.joints for seat, mat in sure.items()}
        doubts = [uncounted(sighting, seat, state.place) for seat in position.counted if seat not in sure]
        if board is None:
            doubts.insert(0, Doubt(tr("I cannot find the board. Lay it where the camera sees all of it.")))
        elif not board.sure:
            doubts.insert(0, Doubt(tr("I cannot read the board: {why}.", why=board.why), busy=board.busy))
        self.hand = next((doubt for doubt in doubts if doubt.busy), None)
        """A hand is at work somewhere, so that a move may be half made."""
        self.doubt = next((doubt for doubt in doubts if not doubt.busy), self.hand)

    def surplus(self, mats: Mats) -> dict[str, Counter[str]]:
        """The pieces on each mat that these counts have no room for."""
        return {seat: extra for seat, mat in self.mats.items() if (extra := Counter(mat) - Counter(mats[seat]))}

    def distance(self, mats: Mats) -> tuple[int, int]:
        """How many pieces are too many for these counts, and how many would have to be in hands."""
        in_hands = sum(size(Counter(mats[seat]) - Counter(mat)) for seat, mat in self.mats.items())
        return sum(map(size, self.surplus(mats).values())), in_hands

    def steps(self, mats: Mats, *, exactly: bool = False) -> tuple[str, ...]:
        """How to get to these counts. Unless `exactly`, what is merely missing stays in whatever hand holds it."""
        place = self._state.place

        def step(source: str | None, target: str | None, pieces: Counts) -> Transfer:
            words = spoken(pieces, "zoob")
            if source and target:
                text = tr(
                    "Move {pieces} from {source} to {target}.", pieces=words, source=place(source), target=place(target)
                )
            elif source:
                text = tr("Put {pieces} from {source} back in the box.", pieces=words, source=place(source))
            else:
                text = tr("Put {pieces} on {target}.", pieces=words, target=place(target or ""))
            return Transfer(text, "piece", pieces, source, target)

        return tuple(step(*way, pieces) for way, pieces in transfers(self.mats, mats).items() if exactly or way[0])
