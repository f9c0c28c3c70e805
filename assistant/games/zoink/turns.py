"""A turn: draw, choose, roll, move the pieces, and perhaps win."""

from collections import Counter

from msgspec.structs import replace

from assistant.games.zoink import opening, paper
from assistant.games.zoink.cards import CARDS, EXTRA
from assistant.games.zoink.die import roll_prompt
from assistant.games.zoink.effects import Duty, exchanged, instruction, mats_before, objection, report
from assistant.games.zoink.state import Exchange, State, Turn
from assistant.rules.chance import Chance
from assistant.rules.contract import Step
from assistant.rules.die import rolled
from assistant.rules.moves import Choice, IllegalMove, Move, Prompt
from assistant.rules.pieces import instead, listed, size, spoken, tidy
from i18n import tr


def effect_key(turn: Turn) -> str:
    return f"effect.{turn.number}"


def wild_key(turn: Turn) -> str:
    return f"wild.{turn.number}"


def prompts(state: State) -> list[Prompt]:
    duty, turn = Duty.of(state), state.turn
    found = [_effect_prompt(state, duty)] if duty else []
    if turn and turn.card is None:
        text = f"{state.name(turn.seat)}, choose a card to play."
        choices = tuple(Choice(name, card.title) for name, card in CARDS.items() if name in state.hands[turn.seat])
        card = Prompt(key=f"card.{turn.number}", kind="card", seat=turn.seat, text=text, choices=choices, secret=True)
        return [*found, card]
    if turn and turn.undecided:
        return [*found, roll_prompt(state, wild_key(turn), turn.seat, "for the Wild")]
    draw = _draw_prompt(state, duty)
    offered = paper.draw_prompt(state, draw) if state.options.paper_deck and not _is_last_turn(state) else draw
    if not (turn and turn.is_open):
        return [*found, offered]
    confirm = replace(
        draw,
        key=f"confirm.{turn.number}",
        kind="confirm",
        seat=turn.seat,
        text="Nothing to move?" if draw.discards else f"{state.name(turn.seat)}, are you done?",
        choices=(Choice("confirm", "I swapped the same color" if draw.discards else "Done", "confirm"),),
        may_run_ahead=False,
        optional=not draw.discards,
        discards=(),
    )
    return [*found, offered, confirm]


def _effect_prompt(state: State, duty: Duty) -> Prompt:
    must_give = {color: duty.give - (size(duty.may_give) - count) for color, count in duty.may_give.items()}
    form = {
        "take": duty.take,
        "give": duty.give,
        "center": duty.center,
        "mine": duty.mine,
        "may_give": duty.may_give,
        "must_give": tidy(must_give),
        "done": duty.turn.done,
    }
    text = instruction(state, duty)
    key = effect_key(duty.turn)
    prompt = Prompt(key=key, kind="effect", seat=duty.turn.seat, text=text, form=form, on_table=True)
    return replace(prompt, optional=True, revises=(key,)) if duty.turn.done else prompt


def _draw_prompt(state: State, duty: Duty | None) -> Prompt:
    seat, last = state.next_seat, _is_last_turn(state)
    waits_for = fallback_question = ""
    if state.phase != "play":
        waits_for = opening.share_text(state) if state.phase == "share" else opening.seed_text(state)
    elif duty and duty.turn.done:
        fallback_question = f"{report(state, duty.turn.seat, duty.turn.done)} Is that right?"
    elif duty and duty.equal_swap and not state.owed:
        fallback_question = f"Did {state.name(duty.turn.seat)} swap two of the same color?"
    elif duty:
        waits_for = instruction(state, duty)
    # The camera tells owed turns apart by whose mat changed, so nobody can have two.
    unseen = [turn.seat for turn in state.open_turns if not turn.done]
    return Prompt(
        key=f"draw.{state.turn_number + 1}",
        kind="draw",
        seat=seat,
        text=f"That was the last turn. {state.name(seat)}, end the game." if last else f"{state.name(seat)}, draw.",
        choices=(Choice("draw", "End the game" if last else "Draw", "roll"),),
        discards=(duty.turn.seat,) if duty and not (duty.turn.done or waits_for) else (),
        checks_table=True,
        fallback_question=fallback_question,
        waits_for=waits_for,
        may_run_ahead=bool(unseen) and seat not in unseen and not last,
    )


def _is_last_turn(state: State) -> bool:
    return 0 < state.options.turn_limit <= state.turn_number


def _turn(state: State) -> Turn:
    assert state.turn, "prompts of a turn are open only once a card is drawn"
    return state.turn


def draw(state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    if prompt.on_table:
        return _draw_paper(state, prompt, move)
    move.choice(prompt)
    if _is_last_turn(state):
        most = max(map(state.score, state.setup.seats))
        return _won(state, [seat for seat in state.setup.seats if state.score(seat) == most], ())
    seat, news = state.next_seat, list[str]()
    if not state.deck:
        state = replace(state, deck=chance.shuffled(state.discards), discards=())
        news.append("The discards are shuffled into a new pile.")
    card = state.deck[-1]
    state = replace(
        state,
        share_open=False,
        deck=state.deck[:-1],
        hands={**state.hands, seat: (*state.hands[seat], card)},
        owed=state.open_turns if move.ahead and prompt.may_run_ahead else (),
        turn=Turn(state.turn_number + 1, seat, None),
    )
    if state.options.choose_from_hand:
        return Step(state, (*news, f"{state.name(seat)} drew a card."), reveals=True)
    step = _play_card(state, card, "drew")
    return Step(step.state, (*news, *step.news), reveals=True)


def _draw_paper(state: State, prompt: Prompt, move: Move) -> Step[State]:
    state, card = paper.read_draw(state, prompt, move)
    if card is None:
        return Step(state)
    turn = Turn(state.turn_number + 1, state.next_seat, None)
    return _play_card(replace(state, share_open=False, turn=turn), card, "played")


def choose_card(state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    return _play_card(state, move.choice(prompt), "played")


def _play_card(state: State, card: str, verb: str) -> Step[State]:
    turn = replace(_turn(state), card=card)
    hand = tuple((Counter(state.hands[turn.seat]) - Counter([card])).elements())
    title = CARDS[card].title
    news = [f"{state.name(turn.seat)} {verb} {title}{'' if title.endswith('!') else '.'}"]
    if card == EXTRA:
        news = [f"{state.name(turn.seat)} spends the turn on extra cards."]
    if card == "skip":
        news.append(f"{state.name(state.next_seat)} misses a turn.")
    discards = () if state.options.paper_deck else (*state.discards, card)
    state = replace(state, turn=turn, hands={**state.hands, turn.seat: hand}, discards=discards)
    if card == "reverse":
        state = replace(state, direction=-1 if state.direction == 1 else 1)
        news.append("Play turns around." if len(state.setup.seats) > 2 else "With two players, nothing changes.")
    return replace(settle(state, news), reveals=not state.options.paper_deck)


def roll_wild(state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    turn = replace(_turn(state), roll=rolled(prompt, move, chance))
    return settle(replace(state, turn=turn), [f"{state.name(turn.seat)} rolled {turn.roll}: {turn.effect.title}."])


def carry_out(state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    """Do the open duty, or do it another way. An empty exchange takes it back."""
    duty, asked = Duty.of(state), move.read(Exchange)
    assert duty, "the prompt is open only while there is a duty"
    exchange, seat = Exchange(tidy(asked.take), tidy(asked.give)), duty.turn.seat
    if not exchange and duty.turn.done:
        state = replace(state, mats=mats_before(state), turn=replace(duty.turn, done=None))
        return Step(state, (f"{state.name(seat)} is thinking again.",))
    if not duty.allows(exchange):
        raise IllegalMove(objection(state, duty, exchange)[0])
    if not duty.is_done_by(exchange):
        raise IllegalMove(instruction(state, duty, exchange))
    if exchange == duty.turn.done:
        raise IllegalMove("I have that move already.")
    mats = exchanged(mats_before(state), seat, exchange)
    if state.owed:
        state = replace(state, mats=mats, owed=state.owed[1:])
    else:
        state = replace(state, mats=mats, turn=replace(duty.turn, done=exchange))
    news = report(state, seat, exchange)
    return settle(state, [instead(news) if duty.turn.done else news])


def confirm(state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    move.choice(prompt)
    turn = _turn(state)
    did = "is done" if turn.done else "swapped two of the same color"
    return Step(replace(state, turn=replace(turn, closed=True)), (f"{state.name(turn.seat)} {did}.",))


def settle(state: State, news: list[str]) -> Step[State]:
    """End the game if it is won, and pass over duties that the pieces do not allow."""
    if winners := [seat for seat in state.colors if state.have(seat) >= state.needs(seat)]:
        return _won(state, winners, tuple(news))
    while (duty := Duty.of(state)) and duty.is_empty:
        empty = "The center" if duty.turn.effect.take and not duty.center else state.place(duty.turn.seat)
        news = [*news, f"{empty} is empty, so nothing happens."]
        if state.owed:
            state = replace(state, owed=state.owed[1:])
        else:
            state = replace(state, turn=replace(duty.turn, closed=True))
    return Step(state, tuple(news))


def _won(state: State, winners: list[str], news: tuple[str, ...]) -> Step[State]:
    turn = replace(state.turn, closed=True) if state.turn else None
    state = replace(state, phase="over", winners=tuple(sorted(winners)), owed=(), turn=turn, share_open=False)
    return Step(state, (*news, result(state)))


def result(state: State) -> str:
    first, *others = state.winners
    if others:
        return f"{listed(map(state.name, state.winners))} share the win!"
    color = state.colors[first]
    if state.setup.head_start(first) and state.have(first):
        return tr(
            "{name} wins with {pieces} and a head start!",
            name=state.name(first),
            pieces=spoken({color: state.have(first)}, state.options.kind),
        )
    whole = "all " if state.have(first) == state.goal[color] else ""
    return f"{state.name(first)} wins with {whole}{state.have(first)} {color}!"
