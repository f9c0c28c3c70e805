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
from assistant.rules.pieces import Count, Mats, listed, moved, size, spoken, tidy, totals
from assistant.rules.setup import Setup
from i18n import tr
from vision.sightings import CENTER

SHARE = "share"


def begin(setup: Setup, options: Options, chance: Chance) -> Step[State]:
    cards = () if options.paper_deck else chance.shuffled(DECK)
    hands = {seat: cards[at * HAND_SIZE : (at + 1) * HAND_SIZE] for at, seat in enumerate(setup.seats)}
    rolls: dict[str, tuple[int, ...]] = dict.fromkeys(setup.seats, ())
    state = State(setup=setup, options=options, rolls=rolls, deck=cards[len(hands) * HAND_SIZE :], hands=hands)
    return Step(state, (f"{listed(map(setup.name, setup.seats))} play Zoink!",))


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
        text=share_text(state) if state.phase == "share" else "Change the share-out.",
        choices=(Choice("deal", "Share them out for us"),) if state.phase == "share" else (),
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
    purpose = "again to break the tie" if state.rolls[seat] else "to see who starts"
    return roll_prompt(state, f"roll.{seat}.{len(state.rolls[seat])}", seat, purpose)


def _color_prompt(state: State) -> Prompt:
    seat, owned = state.ranking[len(state.colors)], state.setup.pieces
    choices = tuple(
        Choice(color, color.capitalize())
        for color in colors(state.setup, state.options)
        if color not in state.colors.values() and (not owned or owned.get(color, 0) >= state.options.share)
    )
    text = f"{state.name(seat)}, pick your color."
    return Prompt(key=f"color.{seat}", kind="color", seat=seat, text=text, choices=choices)


def _seed_prompt(state: State, seat: str) -> Prompt:
    text = f"{state.name(seat)}, put {state.pieces(1)} in the center."
    choices = tuple(Choice(color, color.capitalize()) for color in state.mats[seat])
    return Prompt(key=f"seed.{seat}", kind="seed", seat=seat, text=text, choices=choices, on_table=True)


def yet_to_seed(state: State) -> list[str]:
    if state.phase != "seed":
        return []
    return [seat for seat in state.setup.seats if size(state.mats[seat]) == state.options.share]


def share_text(state: State) -> str:
    share = state.options.share
    if state.options.own_color:
        return f"Everyone, lay {share} of your own color on your mat. Put all others away."
    return f"Mix {spoken(state.goal)}, and lay {share} on each player's mat. Put all others away."


def seed_text(state: State) -> str:
    waiting = yet_to_seed(state)
    who = "Everyone" if len(waiting) == len(state.colors) else listed(map(state.name, waiting))
    return f"{who}, put {state.pieces(1)} in the center."


def roll_off(state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    seat, face = prompt.seat or "", rolled(prompt, move, chance)
    state = replace(state, rolls={**state.rolls, seat: (*state.rolls[seat], face)})
    news = f"{state.name(seat)} rolled {face}."
    if _yet_to_roll(state):
        return Step(state, (news,))
    return Step(replace(state, phase="colors"), (news, f"{state.name(state.ranking[0])} will start."))


def pick_color(state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    seat, color = prompt.seat or "", move.choice(prompt)
    state = replace(state, colors={**state.colors, seat: color})
    if len(state.colors) == len(state.setup.seats):
        goal = tidy(dict.fromkeys(state.colors.values(), state.options.share))
        state = replace(state, phase="share", goal=goal, mats={CENTER: goal} | {seat: {} for seat in state.setup.seats})
    return Step(state, (f"{state.name(seat)} collects {color}.",))


def share_out(state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    """Lay out the players' mats. What they lack is in the center, so a share and its seeding can come as one."""
    if isinstance(move.value, str):
        move.choice(prompt)
        shares = _deal(state, chance)
    else:
        shares = {seat: tidy(mat) for seat, mat in move.read(dict[str, dict[str, Count]]).items()}
    if sorted(shares) != list(state.setup.seats):
        raise IllegalMove("Say what lies on every player's mat.")
    if extra := totals(shares) - Counter(state.goal):
        raise IllegalMove(f"That is {spoken(extra)} more than there are in play.")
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
        counts = listed(f"{state.name(seat)} has {size(mats[seat])}" for seat in uneven)
        return f"Everyone starts with {share}: {counts}."
    pure = [seat for seat in seats if set(mats[seat]) == {state.colors[seat]}]
    if state.options.own_color:
        return "" if len(pure) == len(seats) else "Everyone starts with their own color alone."
    # Once some are in the center, only a table that is sorted through and through shows that nobody mixed.
    unmixed = state.phase == "share" and len(pure) == len(seats)
    if whole := [seat for seat in pure if unmixed or size(mats[seat]) == share]:
        return f"{listed(map(state.name, whole))} would start with their whole color. Mix them up."
    if ahead := [seat for seat in seats if mats[seat].get(state.colors[seat], 0) >= state.needs(seat)]:
        return tr("With the head start, {name} would have won already. Mix them up.", name=state.name(ahead[0]))
    return ""


def seed_center(state: State, prompt: Prompt, move: Move, chance: Chance) -> Step[State]:
    return laid_out(state, moved(state.mats, prompt.seat or "", CENTER, {move.choice(prompt): 1}))


def laid_out(before: State, mats: Mats) -> Step[State]:
    state = replace(before, mats=mats, phase="seed")
    waiting = yet_to_seed(state)
    news = [f"The {state.options.noun}s are shared out."] if before.phase == "share" else []
    for seat in yet_to_seed(before):
        if seat not in waiting:
            gave = Exchange.between(before.mats[seat], mats[seat]).give
            news.append(f"{state.name(seat)} put {spoken(gave) if size(gave) == 1 else 'one'} in the center.")
    return Step(state if waiting else replace(state, phase="play"), tuple(news or ["The share-out has changed."]))
