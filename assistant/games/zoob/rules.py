"""The rules page, and the reminder for each moment. A space's rule has its kind as the key."""

from assistant.rules.contract import Rule
from i18n import tr

_START, _TURN, _SPACES = tr("Getting ready"), tr("Your turn"), tr("The spaces")
_END, _HOUSE = tr("Winning"), tr("House rules")

RULES = (
    Rule(
        "goal",
        _START,
        tr("The idea"),
        tr("Collect the ZOOBs on your secret card. Get to FINISH. Build it first, and win!"),
    ),
    Rule(
        "start-of-game",
        _START,
        tr("Starting"),
        tr(
            "Look at your card, and stand your pawn on its START. The ZOOBs that nobody has yet are in the box. The "
            "youngest goes first."
        ),
    ),
    Rule(
        "secret",
        _START,
        tr("Your card"),
        tr("It shows what to build, and which ZOOBs you need. Do not let anyone see it."),
    ),
    Rule(
        "dealing", _START, tr("Fewer ZOOBs"), tr("A card is dealt only if your ZOOBs are enough to build it."), "ruling"
    ),
    Rule(
        "turns", _TURN, tr("Taking turns"), tr("Turns go to the left. Touch pawns and ZOOBs only when it is your turn.")
    ),
    Rule(
        "move",
        _TURN,
        tr("Roll and move"),
        tr("Go exactly as far as you rolled, any way you like. Touch no space twice."),
    ),
    Rule(
        "paths",
        _TURN,
        tr("On the way"),
        tr(
            "The space you start from counts as touched. Pawns may pass each other and share a space. If no path is "
            "long enough, you stay."
        ),
        "ruling",
    ),
    Rule(
        "piece", _SPACES, tr("A ZOOB's picture"), tr("Take one of that color from the box, even if you do not need it.")
    ),
    Rule("free", _SPACES, tr("Free ZOOB"), tr("Take any one ZOOB from the box.")),
    Rule("take", _SPACES, tr("Take a Friend's ZOOB"), tr("Take any one ZOOB from another player.")),
    Rule("swap", _SPACES, tr("Swap ZOOB"), tr("Pick one ZOOB from another player, and give them one of yours.")),
    Rule(
        "start", _SPACES, tr("START"), tr("On a friend's START you may take one of their ZOOBs. Your own does nothing.")
    ),
    Rule("safe", _SPACES, tr("ZOOB"), tr("You are safe here. Nobody may take from you or swap with you.")),
    Rule("finish", _SPACES, tr("FINISH"), tr("You are safe here too. With all your ZOOBs, you start to build.")),
    Rule(
        "empty",
        _SPACES,
        tr("An empty box"),
        tr(
            "The box gives only what it still has. If that color has run out, or the box is empty, you get nothing. "
            "The other players have the rest: try Take or Swap!"
        ),
    ),
    Rule(
        "must",
        _SPACES,
        tr("If you can, you must"),
        tr(
            "Free, Take and Swap cannot be skipped. When they cannot be done, nothing happens, and the same goes for a "
            "START that is nobody's. You may swap two of one color."
        ),
        "ruling",
    ),
    Rule(
        "home",
        _END,
        tr("Heading home"),
        tr("With all your ZOOBs, head for FINISH. You may stop there with steps to spare."),
    ),
    Rule(
        "exact",
        _END,
        tr("Still missing some"),
        tr(
            "What counts is what you have as your turn starts. With a ZOOB missing, FINISH takes the exact number, and "
            "you move on next turn."
        ),
        "ruling",
    ),
    Rule("spares", _END, tr("Spare ZOOBs"), tr("At FINISH, put back the ZOOBs that are not on your card. Then build!")),
    Rule("early", _END, tr("No early building"), tr("Keep your ZOOBs apart until you are at FINISH with all of them.")),
    Rule(
        "race",
        _END,
        tr("The race"),
        tr("The others play on, and may build too. The first to match their picture wins."),
    ),
    Rule(
        "wild",
        _END,
        tr("A wild card"),
        tr("Invent something from all the ZOOBs on the card, and tell everyone its name."),
    ),
    Rule(
        "claim",
        _END,
        tr("Done!"),
        tr(
            "A builder takes no more turns. Say when you are done. Everyone sees your card, and another player says "
            "yes or not yet. Whoever said it first is looked at first."
        ),
        "ruling",
    ),
    Rule(
        "hush",
        _END,
        tr("Hush"),
        tr(
            "Until you reach FINISH, the umpire tells nobody that your card is complete. Your own phone says to head "
            "there. Going another way is not called, since that would give your secret away."
        ),
        "ruling",
    ),
    Rule(
        "head_start",
        _HOUSE,
        tr("Head start"),
        tr(
            "Your card is smaller: you may go to FINISH with that many ZOOBs missing, whichever they are, and take "
            "them from the box there. One that the box has run out of, you have to collect."
        ),
        "option",
    ),
    Rule(
        "deck",
        _HOUSE,
        tr("Builder's deck"),
        tr(
            "Each card takes ten ZOOBs, so everyone starts with a blue, a silver and a yellow one. Snap notch into "
            "notch to make a cross. At FINISH, the screens show your creation step by step."
        ),
        "option",
    ),
    Rule(
        "keep",
        _HOUSE,
        tr("Your own cards"),
        tr("Win with a wild card, and you may keep your creation as a card."),
        "option",
    ),
    Rule("paper", _HOUSE, tr("Paper cards"), tr("Keep your card face down. On FINISH, tap its picture."), "option"),
    Rule("own_die", _HOUSE, tr("Our own die"), tr("Roll a real die, and enter the number."), "option"),
)
