"""From photos to a ZOOB draft: the board and the cards are cut out, and what is on them is guessed."""

import numpy as np
from msgspec.structs import replace

from assistant.games.zoob import Zoob
from assistant.games.zoob.teaching.draft import LONG_SIDE_MM, MAX_SPACES, DraftBoard, DraftSpace, ZoobDraft
from assistant.rules.box import Box
from assistant.rules.pieces import spoken
from assistant.teaching.colors import count_pieces
from assistant.teaching.cropping import (
    LAY_APART,
    PHOTO_PX,
    Cropper,
    find_all,
    find_one,
    left_out,
    long_side_mm,
    to_photo,
)
from assistant.teaching.drafts import WHOLE, Corners, Crop, TrialResult, changed, find
from i18n import joined, listed, tr, trn
from vision import annotation
from vision.board import BoardReader
from vision.color_names import color_name
from vision.frames import Picture
from vision.teaching import faces, outlines, spaces
from vision.tiles.appearance import carried

BOARD_PX = 1600
CARD_PX = 560
CARD_ASPECTS = (1.15, 1.85)
SAME_CARD = 0.85
"""Two photos of one card are at least 0.9 alike, and two cards of one edition at most 0.6."""


def read_board(draft: ZoobDraft, cropper: Cropper, photo: Picture, _: int) -> tuple[ZoobDraft, str]:
    cropper.progress(tr("Looking for the board"), 0.3)
    corners, long_mm = find_one(photo), draft.board.long_mm if draft.board else None
    words = tr("Check that the four handles sit on the board's corners.")
    if corners is None:
        words = tr("I could not make out the board's edges. Drag the four handles to its corners.")
    elif LONG_SIDE_MM[0] <= (measured := long_side_mm(photo, corners) or 0) <= LONG_SIDE_MM[1]:
        long_mm, words = measured, joined(words, tr("I measured its size by the mat."))
    cut = cropper.crop(photo, cropper.store(photo), corners or WHOLE, BOARD_PX)
    return _with_guessed_board(draft, cropper, cut, long_mm).with_guesses("corners"), words


def _with_guessed_board(draft: ZoobDraft, cropper: Cropper, cut: Crop, long_mm: float | None) -> ZoobDraft:
    cropper.progress(tr("Looking for the spaces"), 0.55)
    flat = cropper.load(cut.picture)
    points, radius = spaces.find_spaces(flat)
    points = [(round(x, 4), round(y, 4)) for x, y in points[:MAX_SPACES]]
    cropper.progress(tr("Following the paths"), 0.8)
    links = tuple((one + 1, other + 1) for one, other in spaces.find_links(flat, points, radius))
    looks = spaces.looks(flat, points, radius)
    found = tuple(DraftSpace(at + 1, point, look=looks[at]) for at, point in enumerate(points))
    board = DraftBoard(cut, flat.shape[1] / flat.shape[0], long_mm, radius, found, links)
    return replace(draft, board=board, trial=None).with_guesses("spaces", "links")


def recrop_board(draft: ZoobDraft, cropper: Cropper, corners: Corners, _: int) -> tuple[ZoobDraft, str]:
    """Spaces that somebody has worked on stay where they are in the photo. Otherwise they are guessed anew."""
    old = draft.need_board()
    cut = cropper.recrop(old.cut, corners, BOARD_PX)
    if not (old.edited and old.spaces):
        return _with_guessed_board(draft, cropper, cut, old.long_mm), ""
    move = np.linalg.inv(to_photo(corners)) @ to_photo(old.cut.corners)
    points = carried(move, np.array([space.at for space in old.spaces])).clip(0, 1).round(4).tolist()
    moved = tuple(replace(space, at=(x, y)) for space, (x, y) in zip(old.spaces, points, strict=True))
    height, width = cropper.load(cut.picture).shape[:2]
    middle, rim = carried(move, np.array([(0.5, 0.5), (0.5 + old.radius, 0.5)])) / (1, width / height)
    board = replace(old, cut=cut, aspect=width / height, radius=float(np.linalg.norm(rim - middle)), spaces=moved)
    return replace(draft, board=board, trial=None), ""


def read_cards(draft: ZoobDraft, cropper: Cropper, photo: Picture, _: int) -> tuple[ZoobDraft, str]:
    cropper.progress(tr("Looking for cards"), 0.3)
    if not (found := find_all(photo, CARD_ASPECTS)):
        raise ValueError(joined(tr("I found no cards in that picture."), LAY_APART))
    cropper.progress(tr("Cutting out the cards"), 0.7)
    name = cropper.store(photo)
    cuts = [cropper.crop(photo, name, corners, CARD_PX) for corners in found]
    known = [cropper.load(card.cut.picture) for card in draft.cards if card.cut]
    new = faces.new_among([cropper.load(cut.picture) for cut in cuts], known, SAME_CARD)
    for at in new:
        draft = draft.with_card(cuts[at])
    words = trn("I found {count} new card.", "I found {count} new cards.", len(new))
    return draft, joined(words, left_out(len(cuts) - len(new)))


def read_card(draft: ZoobDraft, cropper: Cropper, photo: Picture, number: int) -> tuple[ZoobDraft, str]:
    cropper.progress(tr("Looking for the card"), 0.4)
    photo = outlines.reduced(photo, PHOTO_PX // 2)
    cut = cropper.crop(photo, cropper.store(photo), find_one(photo) or WHOLE, CARD_PX)
    return replace(draft, cards=changed(draft.cards, number, cut=cut)), tr("The card has its picture.")


def recrop_card(draft: ZoobDraft, cropper: Cropper, corners: Corners, number: int) -> tuple[ZoobDraft, str]:
    if (old := find(draft.cards, number).cut) is None:
        raise ValueError(tr("Photograph the card first."))
    return replace(draft, cards=changed(draft.cards, number, cut=cropper.recrop(old, corners, CARD_PX))), ""


def count_box(draft: ZoobDraft, cropper: Cropper, photo: Picture, _: int) -> tuple[ZoobDraft, str]:
    cropper.progress(tr("Counting"), 0.4)
    pieces = count_pieces(photo, "zoob", cropper.shades)
    return replace(draft, pieces=pieces).with_guesses("pieces"), tr(
        "I counted {pieces}.", pieces=spoken(pieces, "zoob")
    )


def count_card(draft: ZoobDraft, cropper: Cropper, photo: Picture, number: int) -> tuple[ZoobDraft, str]:
    counted, words = count_box(draft, cropper, photo, 0)
    cards = changed(draft.cards, number, pieces=counted.pieces)
    return replace(draft, cards=cards).with_guesses(f"card {number}"), words


def try_board(draft: ZoobDraft, box: Box, cropper: Cropper, picture: Picture) -> ZoobDraft:
    canvas = picture.copy()
    lines, passed = _draw_board(Zoob(box), cropper, picture, canvas)
    return replace(draft, trial=TrialResult(cropper.store(canvas), tuple(lines), passed))


def _draw_board(game: Zoob, cropper: Cropper, picture: Picture, canvas: Picture) -> tuple[list[str], bool]:
    reader, reference = BoardReader(game.reference), game.reference
    pose = reader.locator.find(picture)
    if pose is None:
        return [tr("I cannot find the board. Bring all of it into view, or photograph it anew without glare.")], False
    seen = reader.read(picture, pose, tuple(game.board.starts), cropper.shades).sighting
    annotation.outline(canvas, pose.corners, tr("Board"), seen)
    for name, middle in zip(reference.spots, pose.to_pixels(np.array(list(reference.spots.values()))), strict=True):
        annotation.ring(canvas, middle, reference.spot_radius_mm * pose.px_per_mm, "white", name)
    if not seen.sure:
        return [tr("I find the board, but {why}.", why=seen.why)], False
    lines = [
        tr("The {color} pawn stands on {space}.", color=color_name(color), space=game.board[space].title)
        for color, space in seen.pawns.items()
    ]
    if missing := [color_name(color) for color in game.board.starts if color not in seen.pawns]:
        lines.append(tr("I see no {colors} pawn. If one is there, teach me its color.", colors=listed(missing, "or")))
    found = trn(
        "I find the board and its {count} space.", "I find the board and its {count} spaces.", len(reference.spots)
    )
    return [found, *lines], bool(seen.pawns)
