"""The rules page, and the reminder for each moment."""

from assistant.rules.contract import Rule
from i18n import tr

_START, _TURN, _CARDS = tr("Getting ready"), tr("Your turn"), tr("The cards")
_END, _HOUSE = tr("Winning"), tr("House rules")

RULES = (
    Rule(
        "goal",
        _START,
        tr("The idea"),
        tr(
            "Zoink! is Melissa Caprio's game for 2 to 6 players. You collect one color. It has 15 pyramids, five in "
            "each size, and you win by getting them all onto your mat."
        ),
    ),
    Rule("rolloff", _START, tr("Who starts"), tr("Everyone rolls once. The best roll starts, and turns go clockwise.")),
    Rule(
        "ties",
        _START,
        tr("Equal rolls"),
        tr("Players who rolled the same roll again. That only settles which of them comes first."),
        "ruling",
    ),
    Rule(
        "colors", _START, tr("Picking colors"), tr("The best roll picks a color first, then the next best, and so on.")
    ),
    Rule(
        "share",
        _START,
        tr("Sharing out"),
        tr(
            "Mix the pyramids and give everyone the same number. Any even share is fine, so long as nobody begins with "
            "all of their own color."
        ),
        "ruling",
    ),
    Rule(
        "seed",
        _START,
        tr("Filling the center"),
        tr("Before the first card, everyone chooses one pyramid for the center."),
    ),
    Rule(
        "turn",
        _TURN,
        tr("Draw and do it"),
        tr("Draw one card and do what it says. Only the player whose turn it is moves pyramids."),
    ),
    Rule(
        "hand",
        _TURN,
        tr("Your hand"),
        tr(
            "You are dealt seven cards and have seven again after each turn. With a paper deck, someone who ends up "
            "with too many may use a turn to slide them under the discards; the umpire's deck never lets that happen."
        ),
    ),
    Rule(
        "hand-shown",
        _TURN,
        tr("The card that you play"),
        tr(
            "You play the card that you draw, never one from your hand. So your phone shows the hand only with the "
            "house rule Choose from hand."
        ),
        "ruling",
    ),
    Rule(
        "center",
        _TURN,
        tr("Always through the center"),
        tr("Pyramids only move between your own mat and the center, never straight to or from another player."),
    ),
    Rule(
        "as-far-as-possible",
        _TURN,
        tr("Do as much as you can"),
        tr(
            "You cannot turn a card down. If there are too few pyramids, move those that there are. A swap needs one "
            "on each side, or nothing happens."
        ),
        "ruling",
    ),
    Rule(
        "reshuffle",
        _TURN,
        tr("Out of cards"),
        tr("When the pile runs out, the played cards become the new one."),
        "ruling",
    ),
    Rule(
        "lose", _CARDS, tr("Lose 1, 2 or 3"), tr("Move that many pyramids from your mat to the center. You pick which.")
    ),
    Rule("gain", _CARDS, tr("Gain 1 or 2"), tr("Move that many pyramids from the center to your mat. You pick which.")),
    Rule("zoink", _CARDS, "Zoink!", tr("Trade one pyramid on your mat for one in the center.")),
    Rule(
        "equal-swap",
        _CARDS,
        tr("Trading like for like"),
        tr(
            "You may trade two of the same color. The table looks no different, so the next draw simply ends your turn."
        ),
        "ruling",
    ),
    Rule(
        "wild",
        _CARDS,
        tr("card|Wild"),
        tr("Roll the die. With a 1, 2 or 3, you lose 3, 2 or 1. With a 4, 5 or 6, you gain 1, 2 or 3."),
    ),
    Rule("skip", _CARDS, tr("card|Skip"), tr("The player after you sits this turn out.")),
    Rule("reverse", _CARDS, tr("card|Reverse"), tr("Turns now go around the other way.")),
    Rule(
        "two-players",
        _CARDS,
        tr("With two players"),
        tr("After a Skip it is your turn again, and a Reverse makes no difference."),
        "ruling",
    ),
    Rule(
        "deck",
        _CARDS,
        tr("What is in the deck"),
        tr("120 cards: 30 Zoink!; 15 each of Lose 1, Lose 2, Gain 1, Gain 2 and Wild; 6 Skip, 6 Reverse and 3 Lose 3."),
    ),
    Rule("win", _END, tr("All of your color"), tr("The first to have every pyramid of their color is the winner.")),
    Rule(
        "win-check",
        _END,
        tr("What counts"),
        tr(
            "Finish your card first, then see if you have won. Sizes make no difference, and neither do other colors "
            "on your mat."
        ),
        "ruling",
    ),
    Rule("trios", _HOUSE, tr("Trios"), tr("Play with 1 to 5 trios of each color. A trio is three pyramids."), "option"),
    Rule(
        "turn_limit",
        _HOUSE,
        tr("Turn limit"),
        tr("Stop after an agreed number of cards. Whoever has the most of their color wins, and equals win together."),
        "option",
    ),
    Rule(
        "head_start",
        _HOUSE,
        tr("Head start"),
        tr(
            "A player with a head start wins with that many fewer of their color, and must not begin with enough to "
            "win. At a turn limit, the head start is added to what they hold."
        ),
        "option",
    ),
    Rule(
        "choose_from_hand", _HOUSE, tr("Choose from hand"), tr("After drawing, play whichever card you like."), "option"
    ),
    Rule(
        "no_hoarding",
        _HOUSE,
        tr("No hoarding"),
        tr("While you have other players' colors, those are the ones that you give up."),
        "option",
    ),
    Rule(
        "own_color",
        _HOUSE,
        tr("Start with own color"),
        tr("Skip the mixing: everyone begins with their own."),
        "option",
    ),
    Rule(
        "zoob_pieces",
        _HOUSE,
        tr("ZOOB pieces"),
        tr("ZOOB pieces stand in for pyramids, for up to five players."),
        "option",
    ),
    Rule(
        "paper_deck",
        _HOUSE,
        tr("Paper deck"),
        tr("Play with printed cards. Lay each one face up on the discard sheet."),
        "option",
    ),
    Rule("own_die", _HOUSE, tr("Our own die"), tr("Roll a real die and tell the umpire the number."), "option"),
)
