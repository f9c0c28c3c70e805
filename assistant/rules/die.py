"""Rolling the umpire's die, or entering what the table's own die shows."""

from assistant.rules.chance import Chance
from assistant.rules.moves import Choice, Move, Prompt
from assistant.rules.setup import Option
from i18n import tr

FACES = range(1, 7)
OWN_DIE = Option("own_die", tr("Use our own die"), tr("Roll a real die and enter the number."))
_ROLL = Choice("roll", tr("button|Roll"), "roll")


def roll_choices(own_die: bool) -> tuple[Choice, ...]:
    return tuple(Choice(str(face), str(face)) for face in FACES) if own_die else (_ROLL,)


def rolled(prompt: Prompt, move: Move, chance: Chance) -> int:
    answer = move.choice(prompt)
    return chance.roll() if answer == _ROLL.value else int(answer)
