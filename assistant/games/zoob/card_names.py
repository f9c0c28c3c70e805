"""The names of our own cards, in each reader's language. Boxes and games store them in English."""

from assistant.games.zoob.models import MODELS
from assistant.rules.pieces import Counts
from i18n import tr

_EASY = {
    "rryygbs": (tr("card|Barn"), tr("card|Jewel"), tr("card|Fish")),
    "ryygbss": (tr("card|Rocket"), tr("card|Balloon"), tr("card|Kitten"), tr("card|Lightning")),
    "ryygbbs": (
        tr("card|Swan"), tr("card|Rainbow"), tr("card|Mountains"), tr("card|Candy Cane"), tr("card|Race Car"),
    ),
    "ryyggbs": (
        tr("card|Sailboat"), tr("card|Stairs"), tr("card|Snail"), tr("card|Top Hat"), tr("card|Bird"),
        tr("card|Wild 1"),
    ),
    "rrygbss": (
        tr("card|Snake"), tr("card|Dinosaur"), tr("card|Slide"), tr("card|Elephant"), tr("card|Crocodile"),
        tr("card|Wild 2"),
    ),
    "rygbs": (tr("card|Mystery"),),
}  # fmt: skip
"""By the initials of their pieces' colors."""
BUILDER_WILD: dict[str, Counts] = {
    tr("card|Wild 1"): {"red": 2, "yellow": 3, "green": 1, "blue": 2, "silver": 2},
    tr("card|Wild 2"): {"red": 1, "yellow": 3, "green": 2, "blue": 2, "silver": 2},
}
SUGGESTIONS = (tr("Zoobosaurus"), tr("Wiggle Bot"), tr("Space Noodle"), tr("Snap Dragon"))
"""Names for a wild creation, at a table with nothing to type on."""


def _initials(pieces: Counts) -> str:
    return "".join(sorted("".join(color[0] * count for color, count in pieces.items())))


_OURS: dict[tuple[str, str], str] = {
    **{(name, "".join(sorted(initials))): name for initials, names in _EASY.items() for name in names},
    **{(name, _initials(pieces)): name for name, pieces in BUILDER_WILD.items()},
    **{(model.name, _initials(model.counts())): model.name for model in MODELS},
}


def title(name: str, pieces: Counts) -> str:
    """Ours are known by name and pieces, since editing a box renumbers its cards. Any other name stays as typed."""
    return _OURS.get((name, _initials(pieces)), name)
