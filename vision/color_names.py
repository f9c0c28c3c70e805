"""What players call the colors. web/static/colors.js has the same for the pages."""

from i18n import tr

_NAMES = {
    name.lower(): name
    for name in (
        tr("red"), tr("orange"), tr("yellow"), tr("green"), tr("cyan"), tr("blue"),
        tr("purple"), tr("black"), tr("white"), tr("color|clear"), tr("silver"), tr("gray"),
    )
}  # fmt: skip


def color_name(color: str) -> str:
    """A taught color keeps the name that was typed."""
    return _NAMES.get(color, color)
