"""From the roll-off to the first draw: order, colors, the share-out and the first pieces in the center."""

from collections import Counter

from msgspec.structs import replace

from assistant.games.zoink.cards import DECK, HAND_SIZE
from assistant.games.zoink.die import roll_prompt
from assistant.games.zoink.proposal import colors
from assistant.games.zoink.state import Exchange, Options, State
from assistant.rules.chance import Chance
from assistant.rules.contract import Step
from assistant.rules.die import rolled
from assistant.rules.moves import Choice, IllegalMove, Move, Prompt
from assistant.rules.pieces import Count, Mats, moved, size, tidy, totals
from assistant.rules.setup import Setup
from i18n import listed, tr
from vision.color_names import color_name
from vision.sightings import CENTER

SHARE = "share"


def begin(setup: Setup, options: Options, chance: Chance) -> Step[State]:
    cards = () if options.paper_deck else chance.shuffled(DECK)
    hands = {seat: cards[at * HAND_SIZE : (at + 1) * HAND_SIZE] for at, seat in enumerate(setup.seats)}
    rolls: dict[str, tuple[int, ...]] = dict.fromkeys(setup.seats, ())
    state = State(setup=setup, options=options, rolls=rolls, deck=cards[len(hands) * HAND_SIZE :], hands=hands)
    return Step(state, (tr("{names} play Zoink!", names=listed(map(setup.name, setup.seats))),))


def prompts(state: State) -> list[Prompt]:
    if state.phase == "rolloff":
        return [_roll_prompt(state, seat) for seat in _yet_to_roll(state)]
    if state.phase == "colors":
        return [_color_prompt(state)]
    if not state.share_open:
        return []
    share = Prompt(
        key=SHARE,
        kind="share",
        seat=None,
        text=share_text(state) if state.phase == "share" else tr("Change the share-out."),
        choices=(Choice("deal", tr("Share them out for us")),) if state.phase == "share" else (),
        form={"each": state.options.share, "colors": sorted(state.goal)},
        on_table=True,
        optional=state.phase != "share",
    )
    return [*(_seed_prompt(state, seat) for seat in yet_to_seed(state)), share]


def _yet_to_roll(state: State) -> list[str]:
    """Those whose rolls so far do not set them apart from everyone else."""
    rolls = state.rolls
    tied = [a for a in rolls if any(a != b and rolls[b][: len(rolls[a])] == rolls[a] for b in rolls)]
    return sorted(tied, key=lambda seat: (len(rolls[seat]), seat))


def _roll_prompt(state: State, seat: str) -> Prompt:
    return roll_prompt(state, f"roll.{seat}.{len(state.rolls[seat])}", seat, "tie" if state.rolls[seat] else "start")


def _color_choice(color: str) -> Choice:
    return Choice(color, tr("{Color}", color=color_name(color)))


def _color_prompt(state: State) -> Prompt:
    seat, owned = state.ranking[len(state.colors)], state.setup.pieces
    choices = tuple(
        _color_choice(color)
        for color in colors(state.setup, state.options)
        if color not in state.colors.values() and (not owned or owned.get(color, 0) >= state.options.share)
    )
    text = tr("{name}, pick your color.", name=state.name(seat))
    return Prompt(key=f"color.{seat}", kind="color", seat=seat, text=text, choices=choices)


def _seed_prompt(state: State, seat: str) -> Prompt:
    text = tr("{name}, put {pieces} in the center.", name=state.name(seat), pieces=state.options.pieces(1))
    choices = tuple(map(_color_choice, state.mats[seat]))
    return Prompt(key=f"seed.{seat}", kind="seed", seat=seat, text=text, choices=choices, on_table=True)


def yet_to_seed(state: State) -> list[str]:
    if state.phase != "seed":
        return []
    return [seat for seat in state.setup.seats if size(state.mats[seat]) == state.options.share]


def share_text(state: State) -> str:
    share = state.options.share
    if state.options.own_color:
        return tr("Everyone, lay {number} of your own color on your mat. Put all others away.", number=share)
    pieces = state.spoken(state.goal)
    return tr("Mix {pieces}, and lay {number} on each player's mat. Put all others away.", pieces=pieces, number=share)


def seed_text(state: State) -> str:
    names, pieces = [*map(state.name, yet_to_seed(state))], state.options.pieces(1)
    if len(names) == len(state.colors):
        return tr("Everyone, put {pieces} in the center.", pieces=pieces)
    if len(names) > 1:
        # Translators: said to several players, who put in one piece each.
        return tr("{names}, put {pieces} in the center.", names=listed(names), pieces=pieces)
    return tr("{name}, put {pieces} in the center.", name=listed(names), pieces=pieces)


def roll_off(state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    seat, face = prompt.seat or "", rolled(prompt, move, chance)
    state = replace(state, rolls={**state.rolls, seat: (*state.rolls[seat], face)})
    news = tr("{name} rolled {number}.", name=state.name(seat), number=face)
    if _yet_to_roll(state):
        return Step(state, (news,))
    return Step(replace(state, phase="colors"), (news, tr("{name} will start.", name=state.name(state.ranking[0]))))


def pick_color(state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    seat, color = prompt.seat or "", move.choice(prompt)
    state = replace(state, colors={**state.colors, seat: color})
    if len(state.colors) == len(state.setup.seats):
        goal = tidy(dict.fromkeys(state.colors.values(), state.options.share))
        state = replace(state, phase="share", goal=goal, mats={CENTER: goal} | {seat: {} for seat in state.setup.seats})
    return Step(state, (tr("{name} collects {color}.", name=state.name(seat), color=color_name(color)),))


def share_out(state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    """Lay out the players' mats. What they lack is in the center, so a share and its seeding can come as one."""
    if isinstance(move.value, str):
        move.choice(prompt)
        shares = _deal(state, chance)
    else:
        shares = {seat: tidy(mat) for seat, mat in move.read(dict[str, dict[str, Count]]).items()}
    if sorted(shares) != list(state.setup.seats):
        raise IllegalMove(tr("Say what lies on every player's mat."))
    if extra := totals(shares) - Counter(state.goal):
        raise IllegalMove(tr("That is {pieces} more than there are in play.", pieces=state.spoken(extra)))
    mats = {CENTER: tidy(Counter(state.goal) - totals(shares)), **shares}
    if fault := share_fault(state, mats):
        raise IllegalMove(fault)
    return replace(laid_out(state, mats), moves_pieces=isinstance(move.value, str))


def _deal(state: State, chance: Chance) -> Mats:
    seats = state.setup.seats
    if state.options.own_color:
        return {seat: {state.colors[seat]: state.options.share} for seat in seats}
    while True:
        pile = chance.shuffled(Counter(state.goal).elements())
        shares = {seat: tidy(Counter(pile[at :: len(seats)])) for at, seat in enumerate(seats)}
        if not share_fault(state, shares):
            return shares


def share_fault(state: State, mats: Mats) -> str:
    """Why these mats are no share-out with at most one piece from each in the center; empty if they are."""
    share, seats = state.options.share, state.setup.seats
    if uneven := [seat for seat in seats if size(mats[seat]) not in (share, share - 1)]:
        counts = listed(tr("{name} has {number}", name=state.name(seat), number=size(mats[seat])) for seat in uneven)
        # Translators: {counts} is a list such as "Ana has 7 and Ben has 11".
        return tr("Everyone starts with {number}: {counts}.", number=share, counts=counts)
    pure = [seat for seat in seats if set(mats[seat]) == {state.colors[seat]}]
    if state.options.own_color:
        return "" if len(pure) == len(seats) else tr("Everyone starts with their own color alone.")
    # Once some are in the center, only a table that is sorted through and through shows that nobody mixed.
    unmixed = state.phase == "share" and len(pure) == len(seats)
    if whole := [seat for seat in pure if unmixed or size(mats[seat]) == share]:
        names = listed(map(state.name, whole))
        if len(whole) > 1:
            return tr("{names} would start with their whole color. Mix them up.", names=names)
        return tr("{name} would start with their whole color. Mix them up.", name=names)
    if ahead := [seat for seat in seats if mats[seat].get(state.colors[seat], 0) >= state.needs(seat)]:
        return tr("With the head start, {name} would have won already. Mix them up.", name=state.name(ahead[0]))
    return ""


def seed_center(state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    return laid_out(state, moved(state.mats, prompt.seat or "", CENTER, {move.choice(prompt): 1}))


def laid_out(before: State, mats: Mats) -> Step[State]:
    state = replace(before, mats=mats, phase="seed")
    waiting = yet_to_seed(state)
    # Translators: {things} is "pyramids" or "pieces".
    news = [tr("The {things} are shared out.", things=state.options.noun)] if before.phase == "share" else []
    for seat in yet_to_seed(before):
        if seat not in waiting:
            gave = Exchange.between(before.mats[seat], mats[seat]).give
            if size(gave) == 1:
                news.append(tr("{name} put {pieces} in the center.", name=state.name(seat), pieces=state.spoken(gave)))
            else:
                news.append(tr("{name} put one in the center.", name=state.name(seat)))
    return Step(state if waiting else replace(state, phase="play"), tuple(news or [tr("The share-out has changed.")]))
