"""The finish: spares go back, builders claim, another player judges, and a wild creation gets its name."""

from msgspec import Struct
from msgspec.structs import replace

from assistant.games.zoob import card_names, wording
from assistant.games.zoob.edition import KEPT, LONGEST_NAME, Card
from assistant.games.zoob.position import Position
from assistant.games.zoob.state import State, WinClaim
from assistant.rules.chance import Chance
from assistant.rules.contract import Step
from assistant.rules.moves import Choice, Move, Prompt
from assistant.rules.names import ARTICLE
from assistant.rules.pieces import tidy
from i18n import joined, tr


class Naming(Struct, frozen=True, forbid_unknown_fields=True):
    """A wild creation's name, and whether it becomes a card."""

    name: str
    keep: bool = False


def spares_key(seat: str) -> str:
    return f"spares.{seat}"


def judging_prompts(position: Position) -> list[Prompt]:
    """What the earliest claim waits for."""
    state = position.state
    if not state.claims:
        return []
    claim = state.claims[0]
    if claim.seat is None:
        choices = tuple(Choice(seat, state.name(seat)) for seat in _may_claim(state))
        return [Prompt(key=f"who.{claim.number}", kind="who", seat=None, text=tr("Who is done?"), choices=choices)]
    card, name = position.card(claim.seat), state.name(claim.seat)
    thing = ARTICLE.sub("", card.name) if ARTICLE.match(card.name) else card.title

    def question(judge: str) -> str:
        if card.wild:
            return tr("{judge}, did {name} use every ZOOB?", judge=judge, name=name)
        # Translators: {card} is one of our cards' names, which may be a plural, or a typed name.
        return tr("{judge}, does {name}'s {card} look like the picture?", judge=judge, name=name, card=thing)

    return [
        Prompt(
            key=f"judge.{claim.number}.{judge}",
            kind="judge",
            seat=judge,
            text=question(state.name(judge)),
            choices=(Choice("yes", tr("Yes!")), Choice("no", tr("Not yet"))),
            needs_human_check=True,
        )
        for judge in state.seats_after(claim.seat)[:-1]
    ]


def building_prompts(position: Position) -> list[Prompt]:
    state, ready = position.state, _may_claim(position.state)
    panel_is_free = not state.claims
    prompts = [
        Prompt(
            key=spares_key(seat),
            kind="spares",
            seat=seat,
            text=wording.spares_text(position, seat),
            choices=(Choice("done", tr("They are in the box"), "confirm" if panel_is_free and not ready else None),),
            on_table=True,
        )
        for seat in state.unchecked
    ]
    if len(ready) > 1 and panel_is_free:
        choices = (Choice("done", tr("Someone is done!"), "confirm"),)
        text: str = tr("Who builds fastest?")
        key = f"shout.{state.claims_made}"
        prompts.append(Prompt(key=key, kind="shout", seat=None, text=text, choices=choices, optional=True))
    choices = (Choice("done", tr("I built it!"), "confirm" if len(ready) == 1 and panel_is_free else None),)
    for seat in ready:
        key, text = f"claim.{seat}.{state.rejections.get(seat, 0)}", wording.build_text(state, seat)
        prompts.append(Prompt(key=key, kind="claim", seat=seat, text=text, choices=choices, optional=not panel_is_free))
    return prompts


def naming_prompt(state: State) -> Prompt:
    return Prompt(
        key="name",
        kind="name",
        seat=state.winner,
        text=tr("{name}, what is your creation called?", name=state.name(state.winner or "")),
        choices=tuple(Choice(name, name) for name in card_names.SUGGESTIONS),
        form={"longest": LONGEST_NAME},
    )


def _may_claim(state: State) -> list[str]:
    claiming = {claim.seat for claim in state.claims}
    return [seat for seat in state.builders if seat not in state.unchecked and seat not in claiming]


def without_spares(position: Position, seat: str) -> State:
    state = position.state
    unchecked = {other: turn for other, turn in state.unchecked.items() if other != seat}
    return replace(state, mats={**state.mats, seat: tidy(position.card(seat).pieces)}, unchecked=unchecked)


def return_spares(position: Position, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    move.choice(prompt)
    seat = prompt.seat or ""
    news = tr("{name} put the spares back and may build.", name=position.state.name(seat))
    return Step(without_spares(position, seat), (news,))


def claim(position: Position, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    """A builder claims, or the panel does for one of several. A builder who then taps a phone owns that press."""
    move.choice(prompt)
    state = position.state
    if state.claims and state.claims[0].seat is None:
        return _claimed(position, prompt.seat or "", (replace(state.claims[0], seat=prompt.seat), *state.claims[1:]))
    made = WinClaim(state.claims_made + 1, prompt.seat)
    position = position.at(replace(state, claims_made=made.number))
    if prompt.seat is None:
        return Step(replace(position.state, claims=(made,)), (tr("Someone is done!"),))
    return _claimed(position, prompt.seat, (*state.claims, made))


def name_claimant(position: Position, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    seat, claims = move.choice(prompt), position.state.claims
    return _claimed(position, seat, (replace(claims[0], seat=seat), *claims[1:]))


def _claimed(position: Position, seat: str, claims: tuple[WinClaim, ...]) -> Step[State]:
    state, card = position.state, position.card(seat)
    state = replace(state, claims=claims, shown=tuple(sorted({*state.shown, seat})))
    return Step(state, (joined(tr("builder|{name} is done!", name=state.name(seat)), _card_news(card)),), reveals=True)


def _card_news(card: Card) -> str:
    if card.wild:
        return tr("The card is wild.")
    if ARTICLE.match(card.name):
        return tr("The card is {card}.", card=card.name)
    return tr("The card is the {card}.", card=card.title)


def judge(position: Position, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    state = position.state
    seat, judged_by = state.claims[0].seat or "", state.name(prompt.seat or "")
    if move.choice(prompt) == "no":
        rejections = {**state.rejections, seat: state.rejections.get(seat, 0) + 1}
        news = tr("{judge} says not yet. {name} builds on.", judge=judged_by, name=state.name(seat))
        return Step(replace(state, claims=state.claims[1:], rejections=rejections), (news,), important=True)
    state = replace(state, pawns=position.pawns, mats=position.mats, turn=None, claims=(), winner=seat, phase="naming")
    card, news = position.card(seat), tr("{judge} says yes.", judge=judged_by)
    return Step(state, (news,)) if card.wild else _won(state, card.name, news)


def name_creation(position: Position, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    state, naming = position.state, Naming(move.value) if isinstance(move.value, str) else move.read(Naming)
    name, wild = wording.typed_name(naming.name), position.card(state.winner or "")
    if not naming.keep:
        return _won(state, name)
    kept = Card(KEPT, name, wild.pieces, builder=wild.builder)
    return _won(
        replace(state, new_cards={**state.new_cards, KEPT: kept}),
        name,
        tr("“{name}” is now one of your cards.", name=name),
    )


def _won(state: State, creation: str, *news: str) -> Step[State]:
    state = replace(state, phase="over", creation=creation)
    return Step(state, (*news, result(state)), photo=state.winner or "")


def creation_title(state: State) -> str:
    """The winning creation's name for a reader. The history asks too, so this does without the deck."""
    if state.winner and "wild" not in state.cards[state.winner]:
        return card_names.title(state.creation, state.mats[state.winner])
    return next((name for name in card_names.SUGGESTIONS if name == state.creation), state.creation)


def result(state: State) -> str:
    name, creation = state.name(state.winner or ""), creation_title(state)
    if ARTICLE.match(creation):
        return tr("{name} wins with {creation}!", name=name, creation=creation)
    # Translators: {creation} is a card's name, whose forms can carry its article, or a typed name, which has none.
    return tr("{name} wins with the {creation}!", name=name, creation=creation)
