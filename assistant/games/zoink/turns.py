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
from assistant.rules.pieces import size, tidy
from i18n import joined, listed, tr
from vision.sightings import CENTER


def effect_key(turn: Turn) -> str:
    return f"effect.{turn.number}"


def wild_key(turn: Turn) -> str:
    return f"wild.{turn.number}"


def prompts(state: State) -> list[Prompt]:
    duty, turn = Duty.of(state), state.turn
    found = [_effect_prompt(state, duty)] if duty else []
    if turn and turn.card is None:
        text = tr("{name}, choose a card to play.", name=state.name(turn.seat))
        choices = tuple(Choice(name, card.title) for name, card in CARDS.items() if name in state.hands[turn.seat])
        card = Prompt(key=f"card.{turn.number}", kind="card", seat=turn.seat, text=text, choices=choices, secret=True)
        return [*found, card]
    if turn and turn.undecided:
        return [*found, roll_prompt(state, wild_key(turn), turn.seat, "wild")]
    draw = _draw_prompt(state, duty)
    offered = paper.draw_prompt(state, draw) if state.options.paper_deck and not _is_last_turn(state) else draw
    if not (turn and turn.is_open):
        return [*found, offered]
    confirm = replace(
        draw,
        key=f"confirm.{turn.number}",
        kind="confirm",
        seat=turn.seat,
        text=tr("Nothing to move?") if draw.discards else tr("{name}, are you done?", name=state.name(turn.seat)),
        choices=(Choice("confirm", tr("I swapped the same color") if draw.discards else tr("Done"), "confirm"),),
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
    seat, name, last = state.next_seat, state.name(state.next_seat), _is_last_turn(state)
    waits_for = fallback_question = ""
    if state.phase != "play":
        waits_for = opening.share_text(state) if state.phase == "share" else opening.seed_text(state)
    elif duty and duty.turn.done:
        fallback_question = joined(report(state, duty.turn.seat, duty.turn.done), tr("Is that right?"))
    elif duty and duty.equal_swap and not state.owed:
        fallback_question = tr("Did {name} swap two of the same color?", name=state.name(duty.turn.seat))
    elif duty:
        waits_for = instruction(state, duty)
    # The camera tells owed turns apart by whose mat changed, so nobody can have two.
    unseen = [turn.seat for turn in state.open_turns if not turn.done]
    return Prompt(
        key=f"draw.{state.turn_number + 1}",
        kind="draw",
        seat=seat,
        text=tr("That was the last turn. {name}, end the game.", name=name) if last else tr("{name}, draw.", name=name),
        choices=(Choice("draw", tr("End the game") if last else tr("button|Draw"), "roll"),),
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
        news.append(tr("The discards are shuffled into a new pile."))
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
        return Step(state, (*news, tr("{name} drew a card.", name=state.name(seat))), reveals=True)
    step = _play_card(state, card, drawn=True)
    return Step(step.state, (*news, *step.news), reveals=True)


def _draw_paper(state: State, prompt: Prompt, move: Move) -> Step[State]:
    state, card = paper.read_draw(state, prompt, move)
    if card is None:
        return Step(state)
    turn = Turn(state.turn_number + 1, state.next_seat, None)
    return _play_card(replace(state, share_open=False, turn=turn), card)


def choose_card(state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    return _play_card(state, move.choice(prompt))


def _play_card(state: State, card: str, *, drawn: bool = False) -> Step[State]:
    turn = replace(_turn(state), card=card)
    hand = tuple((Counter(state.hands[turn.seat]) - Counter([card])).elements())
    news = [_card_news(state.name(turn.seat), card, drawn)]
    if card == "skip":
        news.append(tr("{name} misses a turn.", name=state.name(state.next_seat)))
    discards = () if state.options.paper_deck else (*state.discards, card)
    state = replace(state, turn=turn, hands={**state.hands, turn.seat: hand}, discards=discards)
    if card == "reverse":
        state = replace(state, direction=-1 if state.direction == 1 else 1)
        news.append(
            tr("Play turns around.") if len(state.setup.seats) > 2 else tr("With two players, nothing changes.")
        )
    return replace(settle(state, news), reveals=not state.options.paper_deck)


def _card_news(name: str, card: str, drawn: bool) -> str:
    if card == EXTRA:
        return tr("{name} spends the turn on extra cards.", name=name)
    if card == "zoink":
        return tr("{name} drew Zoink!", name=name) if drawn else tr("{name} played Zoink!", name=name)
    if drawn:
        # Translators: {card} is a card's name, such as "Lose 2".
        return tr("{name} drew {card}.", name=name, card=CARDS[card].title)
    return tr("{name} played {card}.", name=name, card=CARDS[card].title)


def roll_wild(state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    face = rolled(prompt, move, chance)
    turn = replace(_turn(state), roll=face)
    news = tr("{name} rolled {face}: {card}.", name=state.name(turn.seat), face=face, card=turn.effect.title)
    return settle(replace(state, turn=turn), [news])


def carry_out(state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    """Do the open duty, or do it another way. An empty exchange takes it back."""
    duty, asked = Duty.of(state), move.read(Exchange)
    assert duty, "the prompt is open only while there is a duty"
    exchange, seat = Exchange(tidy(asked.take), tidy(asked.give)), duty.turn.seat
    if not exchange and duty.turn.done:
        state = replace(state, mats=mats_before(state), turn=replace(duty.turn, done=None))
        return Step(state, (tr("{name} is thinking again.", name=state.name(seat)),))
    if not duty.allows(exchange):
        raise IllegalMove(objection(state, duty, exchange)[0])
    if not duty.is_done_by(exchange):
        raise IllegalMove(instruction(state, duty, exchange))
    if exchange == duty.turn.done:
        raise IllegalMove(tr("I have that move already."))
    mats = exchanged(mats_before(state), seat, exchange)
    if state.owed:
        state = replace(state, mats=mats, owed=state.owed[1:])
    else:
        state = replace(state, mats=mats, turn=replace(duty.turn, done=exchange))
    return settle(state, [report(state, seat, exchange, revised=bool(duty.turn.done))])


def confirm(state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    move.choice(prompt)
    turn = _turn(state)
    name = state.name(turn.seat)
    news = tr("{name} is done.", name=name) if turn.done else tr("{name} swapped two of the same color.", name=name)
    return Step(replace(state, turn=replace(turn, closed=True)), (news,))


def settle(state: State, news: list[str]) -> Step[State]:
    """End the game if it is won, and pass over duties that the pieces do not allow."""
    if winners := [seat for seat in state.colors if state.have(seat) >= state.needs(seat)]:
        return _won(state, winners, tuple(news))
    while (duty := Duty.of(state)) and duty.is_empty:
        empty = CENTER if duty.turn.effect.take and not duty.center else duty.turn.seat
        news = [*news, tr("{Place} is empty, so nothing happens.", place=state.place(empty))]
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
        return tr("{names} share the win!", names=listed(map(state.name, state.winners)))
    name, color, have = state.name(first), state.colors[first], state.have(first)
    if not have:
        return tr("{name} wins!", name=name)
    pieces = state.spoken({color: have})
    if state.setup.head_start(first):
        return tr("{name} wins with {pieces} and a head start!", name=name, pieces=pieces)
    if have == state.goal[color]:
        # Translators: {pieces} is such as "15 red".
        return tr("{name} wins with all {pieces}!", name=name, pieces=pieces)
    return tr("{name} wins with {pieces}!", name=name, pieces=pieces)
