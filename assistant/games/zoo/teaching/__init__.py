"""Teaching a box of zoo tiles."""

from assistant.games.zoo.teaching import draft, photos
from assistant.teaching.contract import Teaching
from i18n import tr, trn

TEACHING = Teaching(
    draft.ZooDraft,
    tr("Our zoo tiles"),
    {
        "tiles": lambda count: trn("{count} tile", "{count} tiles", count),
        "start_tiles": lambda count: trn("{count} start tile", "{count} start tiles", count),
    },
    draft.ZooEdit,
    readers={"tiles": photos.read_tiles, "tile": photos.read_tile},
    recroppers={"tile": photos.recrop_tile},
    trial=photos.try_tiles,
)
