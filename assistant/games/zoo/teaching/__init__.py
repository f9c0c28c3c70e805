"""Teaching a box of zoo tiles."""

from assistant.games.zoo.teaching import draft, photos
from assistant.teaching.contract import Teaching

TEACHING = Teaching(
    draft.ZooDraft,
    "Our zoo tiles",
    draft.ZooEdit,
    readers={"tiles": photos.read_tiles, "tile": photos.read_tile},
    recroppers={"tile": photos.recrop_tile},
    trial=photos.try_tiles,
)
