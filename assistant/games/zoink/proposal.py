"""The set-up screen: the options, what the table's pieces allow, and how long a game will last."""

import msgspec

from assistant.games.zoink.state import Options
from assistant.rules.die import OWN_DIE
from assistant.rules.pieces import spoken
from assistant.rules.setup import HeadStart, Option, Proposal, Setup, seating_problems, with_defaults
from i18n import joined, listed, tr, trn
from vision.sightings import COLORS

SEATS = range(2, 7)
MOST_TRIOS = 5
SECONDS_PER_TURN = 12
"""An estimate: a press, a look at the card, and up to three pieces moved."""
HEAD_STARTS = {
    1: {1: 8},
    2: {1: 7, 2: 8},
    3: {1: 6, 2: 8, 3: 9},
    4: {1: 6, 2: 7, 4: 9},
    5: {1: 6, 3: 8, 5: 9},
}
"""By trios: how many fewer to collect, and how many games in ten that wins."""

OPTIONS = (
    Option(
        "trios",
        tr("Trios of each color"),
        tr("Fewer trios make a shorter game."),
        MOST_TRIOS,
        # Translators: so many trios, which make so many pieces for each player.
        {trios: tr("{trios} ({number} each)", trios=trios, number=3 * trios) for trios in range(1, MOST_TRIOS + 1)},
    ),
    Option(
        "turn_limit",
        tr("Turn limit"),
        tr("When it is reached, whoever has the most of their own color wins."),
        0,
        {0: tr("turn limit|None")}
        | {turns: trn("{count} turn", "{count} turns", turns) for turns in (20, 40, 60, 100, 150)},
    ),
    Option("choose_from_hand", tr("Choose from hand"), tr("Draw, then play any of your eight cards.")),
    Option("no_hoarding", tr("No hoarding"), tr("Give up other colors before your own.")),
    Option("own_color", tr("Start with own color"), tr("No mixing. The game is over in a few turns.")),
    Option("zoob_pieces", tr("Play with ZOOB pieces"), tr("For a table that is short of pyramids.")),
    Option("paper_deck", tr("Use the paper deck"), tr("Play with printed cards. Print them from the print page.")),
    OWN_DIE,
)


def chosen_options(setup: Setup) -> Options:
    """The options as chosen, with as many trios as the table's pieces allow unless that was chosen too."""
    options = msgspec.convert(with_defaults(OPTIONS, setup.options), Options)
    if "trios" in setup.options or not setup.pieces:
        return options
    players = max(len(setup.players), SEATS[0])
    return msgspec.structs.replace(options, trios=max(_most_trios(setup, options, players), 1))


def head_starts(options: Options) -> tuple[HeadStart, ...]:
    """None for players who start with their own color, since one would win before the first move."""
    steps = {} if options.own_color else HEAD_STARTS[options.trios]
    return tuple(
        HeadStart(fewer, trn("{count} fewer to collect", "{count} fewer to collect", fewer), wins)
        for fewer, wins in steps.items()
    )


def colors(setup: Setup, options: Options) -> tuple[str, ...]:
    """The usual colors, and any other that the table owns."""
    usual = {color for of_a_kind in COLORS.values() for color in of_a_kind}
    return *COLORS[options.kind], *sorted(setup.pieces.keys() - usual)


def _most_trios(setup: Setup, options: Options, players: int) -> int:
    counts = sorted((setup.pieces.get(color, 0) for color in colors(setup, options)), reverse=True)
    return min(counts[players - 1] // 3, MOST_TRIOS) if players <= len(counts) else 0


def median_turns(players: int, options: Options) -> int:
    """A fit to simulated games in which nobody hoards a rival's color. A test holds it to the bots' games."""
    if options.own_color:
        return 2
    with_two, with_five = 8.5 * players - 8, 25.5 * players - 29
    if options.choose_from_hand:
        with_two, with_five = 0.68 * with_two, 0.8 * with_five
    turns = with_two + (with_five - with_two) * (options.trios - 2) / 3
    return round(min(turns, options.turn_limit or turns))


def propose(setup: Setup) -> Proposal:
    options, players = chosen_options(setup), max(len(setup.players), SEATS[0])
    problems = seating_problems(setup, SEATS)
    if players > (most := len(COLORS[options.kind])):
        problems.append(
            tr("ZOOB pieces come in {colors} colors, too few for {players} players.", colors=most, players=players)
        )
    elif setup.pieces and _most_trios(setup, options, players) < options.trios:
        pieces = options.pieces(options.share)
        lack = tr("{players} players need {players} colors with {pieces} each.", players=players, pieces=pieces)
        if options.trios > 1:
            problems.append(joined(lack, tr("Choose fewer trios, lay more on the mats, or enter the numbers.")))
        else:
            problems.append(joined(lack, tr("Lay more on the mats, or enter the numbers.")))
    seating = tr("Sit so that the mats' numbers rise clockwise.")
    if options.paper_deck:
        seating = joined(seating, tr("Deal seven cards each, and lay the discard sheet beside the center mat."))
    notes = _stock(setup, options), _length(players, options), seating
    return Proposal(msgspec.structs.asdict(options), notes, tuple(problems))


def _length(players: int, options: Options) -> str:
    turns = median_turns(players, options)
    minutes = max(round(turns * SECONDS_PER_TURN / 60), 1)
    # Translators: {turns} is a number above 1.
    length = trn(
        "Expect about {turns} turns, or {count} minute.",
        "Expect about {turns} turns, or {count} minutes.",
        minutes,
        turns=turns,
    )
    if options.no_hoarding or options.turn_limit or options.own_color:
        return length
    # Translators: "No hoarding" is the name of a house rule.
    warning = tr("If players hold on to each other's colors it takes many times longer: No hoarding prevents that.")
    return joined(length, warning)


def _stock(setup: Setup, options: Options) -> str:
    if not setup.pieces:
        return tr("Each player needs {pieces} of one color.", pieces=options.pieces(options.share))
    most_players = {trios: players for players in SEATS if (trios := _most_trios(setup, options, players))}
    games = [
        trn("{players} players with {count} trio", "{players} players with {count} trios", trios, players=players)
        for trios, players in most_players.items()
    ]
    # Translators: {games} is a list such as "2 players with 5 trios or 3 players with 1 trio".
    enough = tr("That is enough for {games}.", games=listed(games, "or")) if games else ""
    return joined(tr("You have {pieces}.", pieces=spoken(setup.pieces, options.kind)), enough)
