"""Says roughly where something is on a mat or in a picture."""

from i18n import Text, tr

_NAMES = (
    # Translators: these nine say where on a mat or in a picture, as in "a piece at the top left is over the line".
    (tr("at the top left"), tr("at the top"), tr("at the top right")),
    (tr("at the left"), tr("in the middle"), tr("at the right")),
    (tr("at the bottom left"), tr("at the bottom"), tr("at the bottom right")),
)


def position_name(across: float, down: float) -> Text:
    """Both run from 0 to 1."""
    row, column = (min(max(int(3 * share), 0), 2) for share in (down, across))
    return _NAMES[row][column]
