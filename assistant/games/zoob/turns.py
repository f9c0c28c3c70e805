"""A turn: roll, move, do what the space says, and perhaps arrive."""

from collections import Counter

from msgspec.structs import replace

from assistant.games.zoob import wording
from assistant.games.zoob.decks import ModelCard
from assistant.games.zoob.position import Position
from assistant.games.zoob.state import State, Turn
from assistant.rules.chance import Chance
from assistant.rules.contract import Step
from assistant.rules.die import roll_choices, rolled
from assistant.rules.moves import Button, Choice, IllegalMove, Move, Prompt
from assistant.rules.pieces import tidy
from i18n import tr
from vision.color_names import color_name

TAKE_BACK = "-"
"""Answers an open move or trade again with nothing. It is no space's id, and no color."""
STAY = "-stay"


def roll_key(state: State) -> str:
    return f"roll.{state.turns + 1}"


def move_key(state: State) -> str:
    return f"move.{state.turns}"


def trade_key(position: Position) -> str:
    return f"trade.{position.state.turns}.{position.turn.landings}"


def awaits_card(position: Position) -> bool:
    """A player with a paper card stands on FINISH, and has yet to say which it is."""
    return position.state.options.paper_cards and bool(position.landing and position.landing.kind == "finish")


def pressing_prompts(position: Position) -> list[Prompt]:
    """What the mover has yet to do or decline."""
    turn = position.state.turn
    if turn and turn.landing is None:
        return [_move_prompt(position)]
    if turn and position.trades and turn.trade is None:
        return [_trade_prompt(position), *([] if left_to_do(position) else [_done_prompt(position)])]
    return []


def other_prompts(position: Position) -> list[Prompt]:
    """The next roll, and what may still be changed until then."""
    state, turn, prompts = position.state, position.state.turn, []
    if not (state.next_seat in state.builders or state.claims or awaits_card(position)):
        prompts.append(_roll_prompt(position))
    if turn and turn.landing:
        prompts += [] if pressing_prompts(position) or awaits_card(position) else [_done_prompt(position)]
        prompts += [_trade_prompt(position)] if turn.trade else []
        prompts.append(_move_prompt(position))
    return prompts


def left_to_do(position: Position) -> str:
    """What has to happen before the open turn may end."""
    turn = position.state.turn
    if turn and turn.landing is None:
        return wording.move_text(position)
    if turn and position.trades and not (turn.trade or position.is_optional or position.equal_swap):
        return wording.trade_text(position)
    return ""


def _roll_prompt(position: Position) -> Prompt:
    state, space = position.state, position.landing
    name, fallback_question = state.name(state.next_seat), ""
    if space and position.trades and position.turn.trade is None:
        mover = state.name(position.turn.seat)
        if space.kind == "piece":
            fallback_question = tr("Did {name} take a {color} ZOOB?", name=mover, color=color_name(space.color or ""))
        elif position.is_optional:
            fallback_question = tr("Is {name} taking nothing?", name=mover)
        elif position.equal_swap:
            fallback_question = tr("Did {name} swap two of the same color?", name=mover)
    waits_for, text = left_to_do(position), tr("{name}, roll!", name=name)
    if state.options.own_die:
        text = tr("{name}, roll your die and tap the number.", name=name)
    return Prompt(
        key=roll_key(state),
        kind="roll",
        seat=state.next_seat,
        text=text,
        choices=roll_choices(state.options.own_die),
        discards=(position.turn.seat,) if fallback_question and not waits_for else (),
        checks_table=True,
        fallback_question=fallback_question,
        waits_for=waits_for,
        may_run_ahead=bool(waits_for and fallback_question),
    )


def _move_prompt(position: Position) -> Prompt:
    """The choices are the same whether or not the mover's card is complete."""
    board, turn = position.board, position.turn
    choices = [Choice(name, tr("{Place}", place=board[name].title)) for name in position.exact]
    if position.finish_is_near:
        choices.append(Choice(board.finish, tr("FINISH, with a complete card")))
    if not position.exact:
        # The camera cannot see a pawn stay, so the panel needs a button for it.
        choices.append(Choice(STAY, tr("Stay here"), None if turn.landing else "confirm"))
    text = tr("Go somewhere else.") if turn.landing else wording.move_text(position)
    key = move_key(position.state)
    return Prompt(
        key=key,
        kind="move",
        seat=turn.seat,
        text=text,
        choices=tuple(choices),
        on_table=True,
        optional=bool(turn.landing),
        revises=(key, trade_key(position)) if turn.landing else (),
    )


def _trade_prompt(position: Position) -> Prompt:
    """Where there is no choice, confirm vouches for the piece, unless a builder needs that button."""
    state, turn = position.state, position.turn
    vouches = len(position.trades) == 1 and not (position.is_optional or turn.trade or state.builders)
    button: Button | None = "confirm" if vouches else None
    return Prompt(
        key=trade_key(position),
        kind="trade",
        seat=turn.seat,
        text=tr("Take another instead.") if turn.trade else wording.trade_text(position),
        choices=tuple(Choice(trade.value, wording.trade_label(state, trade), button) for trade in position.trades),
        optional=bool(turn.trade),
        revises=(trade_key(position),) if turn.trade else (),
        on_table=True,
    )


def _done_prompt(position: Position) -> Prompt:
    """While someone builds, the confirm button is theirs, except that it still declines a take."""
    state, turn = position.state, position.turn
    declines = bool(position.trades) and turn.trade is None
    label = (tr("No, thanks") if position.is_optional else tr("We swapped the same color")) if declines else tr("Done")
    button = (declines and position.is_optional) or not state.builders
    return Prompt(
        key=f"done.{state.turns}",
        kind="done",
        seat=turn.seat,
        text=tr("{name}, are you done?", name=state.name(turn.seat)),
        choices=(Choice("done", label, "confirm" if button else None),),
        optional=not declines,
        checks_table=True,
    )


def closed(position: Position) -> State:
    """The state once the open turn can no longer change."""
    return replace(position.state, pawns=position.pawns, mats=position.mats, turn=None)


def roll(position: Position, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    face, state, news = rolled(prompt, move, chance), position.state, list[str]()
    if prompt.may_run_ahead:
        news.append(wording.trade_news(state, position.turn.seat, position.trades[0]))
        position = position.at(replace(state, turn=replace(position.turn, trade=position.trades[0])))
    seat = state.next_seat
    following = next(other for other in state.seats_after(seat) if other not in state.builders)
    state = replace(closed(position), phase="play", turns=state.turns + 1, turn=Turn(seat, face), next_seat=following)
    news.append(tr("{name} rolled {number}.", name=state.name(seat), number=face))
    if not (position.at(state).exact or position.at(state).finish_is_near):
        return Step(
            replace(state, turn=None), (*news, tr("No path is that long, so {name} stays.", name=state.name(seat)))
        )
    return Step(state, tuple(news))


def move_pawn(position: Position, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    state, turn = position.state, position.turn
    name = state.name(turn.seat)
    if move.value == TAKE_BACK and turn.landing:
        return Step(replace(state, turn=landed(turn, None)), (tr("{name} is thinking again.", name=name),))
    space = move.choice(prompt)
    if space == STAY:
        return Step(replace(state, turn=None), (tr("{name} stays.", name=name),))
    if space == turn.landing:
        raise IllegalMove(tr("Your pawn is there already."))
    if not position.may_land(space):
        raise IllegalMove(tr("You still need ZOOBs, so FINISH takes the exact number."))
    return land(position, space)


def landed(turn: Turn, space: str | None) -> Turn:
    return replace(turn, landing=space, landings=turn.landings + 1, trade=None)


def land(position: Position, space: str) -> Step[State]:
    state, seat = position.state, position.turn.seat
    name, title = state.name(seat), position.board[space].title
    if position.turn.landing:
        news = tr("{name} moved to {space} instead.", name=name, space=title)
    else:
        # Translators: {space} is "space 12 (red)", "the red START" or "FINISH".
        news = tr("{name} moved to {space}.", name=name, space=title)
    position = position.at(replace(state, turn=landed(position.turn, space)))
    if space != position.board.finish:
        return Step(position.state, (news,) if position.trades else (news, wording.nothing_text(position)))
    if state.options.paper_cards:
        return Step(position.state, (news,))
    if position.is_complete(seat):
        return arrive(position.at(closed(position)), seat)
    return Step(position.state, (news, wording.nothing_text(position)))


def arrive(position: Position, seat: str) -> Step[State]:
    """Make a builder of someone who stands on FINISH with a complete card. The box makes up a head start."""
    state, name = position.state, position.state.name(seat)
    builders = (*state.builders, seat)
    waiting = (other for other in (state.next_seat, *state.seats_after(state.next_seat)) if other not in builders)
    spares = {seat: state.turns} if position.card(seat).spares(state.mats[seat]) else {}
    state = replace(state, builders=builders, unchecked={**state.unchecked, **spares}, next_seat=next(waiting, seat))
    news = tr("{name} is at FINISH with a complete card!", name=name)
    shows_steps = isinstance(position.card(seat), ModelCard)
    if not (gift := tidy(position.card(seat).lacking(state.mats[seat]))):
        return Step(state, (news,), reveals=shows_steps)
    mats = {**state.mats, seat: tidy(Counter(state.mats[seat]) + Counter(gift))}
    state = replace(state, mats=mats, gifts={**state.gifts, seat: gift})
    return Step(state, (news, wording.gift_text(state, seat)), reveals=shows_steps)


def trade_pieces(position: Position, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    state, turn = position.state, position.turn
    if move.value == TAKE_BACK and turn.trade:
        # Translators: "it" is a ZOOB.
        news: str = tr("zoob|{name} put it back.", name=state.name(turn.seat))
        return Step(replace(state, turn=replace(turn, trade=None)), (news,))
    value = move.choice(prompt)
    trade = next(trade for trade in position.trades if trade.value == value)
    if trade == turn.trade:
        raise IllegalMove(tr("I have that one already."))
    news = wording.trade_news(state, turn.seat, trade, instead=bool(turn.trade))
    return Step(replace(state, turn=replace(turn, trade=trade)), (news,))


def finish_turn(position: Position, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    move.choice(prompt)
    name = position.state.name(position.turn.seat)
    if prompt.optional:
        news = tr("{name} is done.", name=name)
    elif position.is_optional:
        news = tr("{name} takes nothing.", name=name)
    else:
        news = tr("{name} swapped two of the same color.", name=name)
    return Step(closed(position), (news,))
