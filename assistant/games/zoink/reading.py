"""Comparing the mats as the camera sees them with the mats as they should be."""

from collections import Counter

from msgspec import to_builtins
from msgspec.structs import replace

from assistant.games.zoink import opening, paper_reading, turns
from assistant.games.zoink.cards import WILD
from assistant.games.zoink.effects import Duty, exchanged, instruction, mats_before
from assistant.games.zoink.fouls import foul, may_follow, some_of
from assistant.games.zoink.state import Exchange, State, Turn
from assistant.rules.contract import Step
from assistant.rules.moves import IllegalMove, Move
from assistant.rules.pieces import Mats, Transfer, size, steps, sure_mats, tidy, totals, uncounted
from assistant.rules.verdicts import Doubt, Foul, Moves, Partial, Same, Stories, Story, Verdict
from i18n import joined, tr, trn
from vision.color_names import color_name
from vision.sightings import CENTER, Sighting


def explain(state: State, sighting: Sighting) -> Verdict:
    if state.phase in ("rolloff", "colors", "over"):
        return Same()
    seen = sure_mats(sighting, state.mats)
    table = {**state.mats, **seen}
    unsure = [name for name in state.mats if name not in seen]
    # A mat out of sight is taken as unchanged while the totals bear that out, unless it is part of the move.
    needed = state.mats if state.phase != "play" else (CENTER, *(turn.seat for turn in state.open_turns[:1]))
    adds_up = totals(table) == Counter(state.goal)
    if hidden := [name for name in unsure if name in needed] or ([] if adds_up else unsure):
        return uncounted(sighting, hidden[0], state.place)
    if state.phase == "share" and not any(table[seat] for seat in state.setup.seats):
        return Partial(opening.share_text(state))
    if not adds_up:
        return _miscount(state, table)
    return _explain_with_pile(state, sighting, table) if state.options.paper_deck else _explain_mats(state, table)


def _explain_mats(state: State, table: Mats) -> Verdict:
    if table == state.mats and not state.owed:
        return Same()
    # With paper cards the first player may move before theirs is down, which is no change of the share-out.
    opening_stands = state.options.paper_deck and state.phase == "play"
    return _explain_opening(state, table) if state.share_open and not opening_stands else _explain_turn(state, table)


def _explain_with_pile(state: State, sighting: Sighting, table: Mats) -> Verdict:
    changes = {seat: Exchange.between(state.mats[seat], table[seat]) for seat in state.setup.seats}
    ahead = paper_reading.ahead_of_their_cards(state, changes) if state.phase == "play" else {}
    without = table
    for seat, change in reversed(ahead.items()):
        without = exchanged(without, seat, Exchange(take=change.give, give=change.take))
    verdict = _explain_mats(state, without) if totals(without) == totals(table) else None
    if not (isinstance(verdict, Moves) or (isinstance(verdict, Same) and paper_reading.card_is_due(state))):
        verdict, ahead = _explain_mats(state, table), {}
    return paper_reading.explain(state, sighting, verdict, ahead)


def _miscount(state: State, table: Mats) -> Doubt:
    missing, extra = Counter(state.goal) - totals(table), totals(table) - Counter(state.goal)
    lost, spare = state.spoken(missing), state.spoken(extra)
    if missing and extra:
        text = tr("I see {extra} too many and miss {missing}. Spreading them out may help.", extra=spare, missing=lost)
    elif missing:
        text = tr("I miss {missing}. Look in hands, beside the mats and under the table.", missing=lost)
    else:
        # Translators: {extra} is such as "1 red", and {things} is "pyramids" or "pieces".
        text = tr("I see {extra} too many. Keep spare {things} off the mats.", extra=spare, things=state.options.noun)
    return Doubt(text, correctable=not _cannot_be(state, table))


def _explain_opening(state: State, table: Mats) -> Verdict:
    shares = {seat: table[seat] for seat in state.setup.seats}
    if not (fault := opening.share_fault(state, table)):
        return Moves((Move(opening.SHARE, shares),))
    gave = {seat: state.options.share - size(mat) for seat, mat in shares.items()}
    keen = max(gave, key=gave.__getitem__)
    if state.phase == "share" or gave[keen] <= 1 or min(gave.values()) < 0:
        return Partial(fault)
    if size(table[CENTER]) > size(state.mats[CENTER]):
        name, extra = state.name(keen), gave[keen] - 1
        text = tr("{name} put {gave} in the center, and everyone puts in one.", name=name, gave=gave[keen])
        seeded = Counter(table[CENTER]) - Counter(state.mats[CENTER])
        take_back = trn("Take {count} back.", "Take {count} back.", extra)
        step = Transfer(take_back, "piece", some_of(seeded, extra), CENTER, keen)
        return Foul(text, "seed", (step,), (keen, CENTER))
    return _explain_turn(state, table) if state.phase == "play" else Partial(fault)


def _explain_turn(state: State, table: Mats) -> Verdict:
    before, duty, turn = mats_before(state), Duty.of(state), state.turn
    changes = {seat: Exchange.between(before[seat], table[seat]) for seat in state.setup.seats}
    if duty and not duty.allows(changes[duty.turn.seat]):
        return foul(state, table, changes)
    others = [seat for seat in changes if changes[seat] and not (duty and seat == duty.turn.seat)]
    if not all(may_follow(state, seat, changes[seat]) for seat in others):
        return foul(state, table, changes)
    if duty:
        return _explain_duty(state, duty, changes[duty.turn.seat])
    assert turn, "only a player whose turn is undecided may move with no duty"
    if turn.card is None:
        return Partial(tr("{name}, tap the card that you are playing.", name=state.name(turn.seat)))
    return _unentered_roll(state, turn, changes[turn.seat]) or foul(state, table, changes)


def _explain_duty(state: State, duty: Duty, change: Exchange) -> Verdict:
    key = turns.effect_key(duty.turn)
    if state.owed and not change:
        change = duty.equal_swap or change
    if duty.is_done_by(change):
        return Moves((Move(key, to_builtins(change)),))
    return Partial(instruction(state, duty, change), Move(key, {}) if duty.turn.done else None)


def _unentered_roll(state: State, turn: Turn, change: Exchange) -> Stories | None:
    """The rolls of the table's own die that would allow what was moved; those that it completes come first."""
    duties = {face: Duty.of(replace(state, turn=replace(turn, roll=face))) for face in WILD}
    fits = {face: duty.is_done_by(change) for face, duty in duties.items() if duty and duty.allows(change)}
    stories = tuple(
        Story(tr("{face}: {card}", face=face, card=WILD[face].title), (Move(turns.wild_key(turn), str(face)),))
        for face in sorted(fits, key=lambda face: not fits[face])
    )
    question = tr("What did {name} roll for the Wild?", name=state.name(turn.seat))
    return Stories(question, stories) if stories else None


def repair_steps(state: State, sighting: Sighting) -> tuple[str, ...]:
    if state.phase in ("rolloff", "colors", "share", "over"):
        return ()
    seen = sure_mats(sighting, state.mats)
    # With a mat out of sight, a piece that is missing elsewhere is most likely on it.
    hidden = [name for name in state.mats if name not in seen]
    if len(hidden) == 1 and totals(seen) <= Counter(state.goal):
        seen[hidden[0]] = tidy(Counter(state.goal) - totals(seen))
    return (*steps(seen, state.mats, state.place, state.options.kind), *paper_reading.repair_steps(state, sighting))


def at_fault(state: State, sighting: Sighting) -> frozenset[str]:
    """A card that is down too soon concerns both the player who is not finished and the next."""
    verdict, turn = explain(state, sighting), state.turn
    marks = verdict.marks if isinstance(verdict, Foul) else ()
    hurried = (turn.seat, state.next_seat) if turn and paper_reading.repair_steps(state, sighting) else ()
    return frozenset(seat for seat in state.setup.seats if seat in (*marks, *hurried))


def _cannot_be(state: State, table: Mats) -> str:
    found = totals(table)
    if extra := found - Counter(dict.fromkeys(state.goal, state.options.share)):
        return joined(
            tr("That is {pieces} more than this game has.", pieces=state.spoken(extra)),
            tr("Take spare {things} off the mats.", things=state.options.noun),
        )
    if gone := [color for color in state.goal if not found[color]]:
        return tr("No {color} would be left to collect.", color=color_name(gone[0]))
    return ""


def adopt_table(state: State, sighting: Sighting) -> Step[State]:
    if state.phase in ("rolloff", "colors", "over"):
        raise IllegalMove(tr("Nothing is on the mats to correct now."))
    seen = sure_mats(sighting, state.mats)
    table = {**state.mats, **seen}
    goal = tidy(totals(table))
    if goal != state.goal and (hidden := [name for name in table if name not in seen]):
        raise IllegalMove(uncounted(sighting, hidden[0], state.place).text)
    if fault := _cannot_be(state, table):
        raise IllegalMove(fault)
    news: list[str] = [tr("I count the pieces as they lie.")]
    needs = {color: replace(state, goal=goal).needs(seat) for seat, color in state.colors.items()}
    news += [
        tr("{Color} now needs {number} to win.", color=color_name(color), number=needs[color])
        for color in goal
        if goal[color] != state.goal[color]
    ]
    if state.phase != "play" and not opening.share_fault(state, table):
        step = opening.laid_out(replace(state, goal=goal), table)
        return Step(step.state, (*news, *step.news))
    changed = [name for name, mat in mats_before(state).items() if table[name] != mat]
    turn = state.turn
    # One mat alone that differs has lost a piece; the player has not moved yet.
    if turn and turn.is_open and (turn.done or (turn.seat in changed and len(changed) > 1)):
        turn = replace(turn, closed=True)
    if paper_reading.repair_steps(state, sighting) and turn:
        # The next card is down, and the players say that it belongs there.
        turn = replace(turn, closed=True)
    return turns.settle(replace(state, phase="play", mats=table, goal=goal, turn=turn, owed=(), share_open=False), news)
