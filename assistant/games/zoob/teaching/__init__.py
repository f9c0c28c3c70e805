"""Teaching a ZOOB box: its board, pieces and cards."""

from assistant.games.zoob import Zoob
from assistant.games.zoob.teaching import draft, edits, photos
from assistant.teaching.contract import Teaching
from i18n import tr, trn

TEACHING = Teaching(
    draft.ZoobDraft,
    tr("Our ZOOB box"),
    {
        "spaces": lambda count: trn("{count} space", "{count} spaces", count),
        "cards": lambda count: trn("{count} card", "{count} cards", count),
        "uncounted_cards": lambda count: trn("{count} uncounted card", "{count} uncounted cards", count),
    },
    edits.ZoobEdit,
    readers={
        "board": photos.read_board,
        "cards": photos.read_cards,
        "card": photos.read_card,
        "pieces": photos.count_box,
        "counts": photos.count_card,
    },
    recroppers={"board": photos.recrop_board, "card": photos.recrop_card},
    trial=photos.try_board,
    entered_in_play=Zoob.new_cards,
    add_from_play=draft.with_played_cards,
)
