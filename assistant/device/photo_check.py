"""The check of a user's pieces: reads a photo as `umpire see` does, and compares that with what really lay there."""

import io
import json
import secrets
import threading
import zipfile
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import cv2
import msgspec
import numpy as np

from assistant.storage.disputes import FORMAT
from i18n import joined, tr, trn
from vision.advice import advice_on
from vision.color_names import color_name
from vision.faults import why_nothing_shows
from vision.frames import Picture, as_jpeg
from vision.mats import MatPose, find_mats_either_way
from vision.mats.geometry import HEIGHT_MM, WIDTH_MM
from vision.pictures import UnreadablePicture, decode_picture
from vision.pieces import MatReader
from vision.sightings import COLORS, MatSighting, PieceKind

PHOTOS_KEPT = 3
"""In memory only, for the verdict and the bug report. Each is a JPEG of a few megabytes."""
SHOWN_PX_PER_MM = 3
MAX_PIECES = 500
OTHER = "other"
"""A color that Umpire does not know."""
GAME_OF: Mapping[PieceKind, str] = {"pyramid": "zoink", "zoob": "zoob"}
"""How a test picture's truth says what lies on its mats."""
NO_MAT = tr(
    "No mat is in this photo. Get the whole sheet into it, with all four corner squares sharp and "
    "uncovered, and no glare on them."
)
HEADLINES = {  # By whether the counts were right, and whether the reader was sure.
    (True, True): tr("Yes. Umpire counted your pieces right, and was sure."),
    (True, False): tr("Almost. Umpire counted right but was not sure, so in a game it would have asked you."),
    (False, False): tr("Not like this. Umpire miscounted, but knew that it was not sure, and would have asked you."),
    (False, True): tr("No. Umpire was sure, and wrong. Please save the photo and send it with a bug report."),
}


class TruePiece(msgspec.Struct, frozen=True):
    """A piece as the user says it is. `seen` is what Umpire took it for; either color is empty for no piece."""

    mat: str
    color: str
    seen: str = ""
    x: Annotated[float, msgspec.Meta(ge=-WIDTH_MM, le=2 * WIDTH_MM)] | None = None
    y: Annotated[float, msgspec.Meta(ge=-HEIGHT_MM, le=2 * HEIGHT_MM)] | None = None


class Correction(msgspec.Struct, frozen=True):
    """All that really lay on the mats of one photo."""

    photo: str
    pieces: Annotated[list[TruePiece], msgspec.Meta(max_length=MAX_PIECES)]


@dataclass(frozen=True, slots=True)
class ReadPhoto:
    """A photo and what was made of it. The JPEG is made anew, so it has no place or time in it."""

    jpeg: bytes
    kind: PieceKind
    poses: Mapping[str, MatPose]
    mats: Mapping[str, MatSighting]
    advice: tuple[str, ...]


class PhotoCheck:
    """Any thread may call it. It refuses with ValueError, in words for the user."""

    def __init__(self) -> None:
        self._photos: dict[str, ReadPhoto] = {}
        self._lock = threading.Lock()

    def read(self, content: bytes, pieces: str) -> dict[str, Any]:
        kind = next((each for each in COLORS if each == pieces), None)
        if kind is None:
            raise ValueError(tr("Umpire knows these kinds of pieces: {kinds}.", kinds=", ".join(COLORS)))
        try:
            picture = decode_picture(content)
        except UnreadablePicture as error:
            raise ValueError(tr("That photo cannot be read: {error}.", error=str(error))) from error
        (picture, poses), reader = find_mats_either_way(picture), MatReader()
        if not poses:
            fault = why_nothing_shows(picture)
            raise ValueError(joined(fault.advice, NO_MAT) if fault else NO_MAT)
        evidence = {name: reader.examine(picture, pose, kind) for name, pose in poses.items()}
        mats = {name: reader.conclude(picture, pose, evidence[name]) for name, pose in poses.items()}
        key = secrets.token_hex(8)
        photo = ReadPhoto(as_jpeg(picture, 95), kind, poses, mats, advice_on(picture, poses, evidence))
        with self._lock:
            self._photos = dict([*self._photos.items(), (key, photo)][-PHOTOS_KEPT:])
        return {
            "photo": key,
            "colors": [*COLORS[kind], OTHER],
            "size": (WIDTH_MM, HEIGHT_MM),
            "mats": [
                {"name": name, "title": mat.label(name), "picture": _from_above(picture, poses[name])}
                for name, mat in mats.items()
            ],
            "pieces": [
                msgspec.to_builtins(TruePiece(name, piece.color, piece.color, piece.x, piece.y))
                for name, mat in mats.items()
                for piece in mat.pieces
            ],
        }

    def verdict(self, correction: object) -> dict[str, Any]:
        photo, pieces = self._corrected(correction)
        true = Counter((piece.mat, piece.color) for piece in pieces if piece.color)
        if not true:
            raise ValueError(tr("An empty mat shows nothing. Put some pieces on it, and take another photo."))
        seen = Counter((name, piece.color) for name, mat in photo.mats.items() for piece in mat.pieces)
        right = {name: all(true[key] == seen[key] for key in true | seen if key[0] == name) for name in photo.mats}
        # One mat that is sure and wrong is the worst that can happen, whatever the others say.
        sure = [mat.sure for mat in photo.mats.values()]
        sure_and_wrong = any(mat.sure and not right[name] for name, mat in photo.mats.items())
        is_right, is_sure = true == seen, all(sure) or sure_and_wrong
        doubts = [
            tr("On {mat}, {why}.", mat=mat.label(name), why=mat.why) for name, mat in photo.mats.items() if not mat.sure
        ]
        return {
            "right": is_right,
            "sure": is_sure,
            "headline": HEADLINES[is_right, is_sure],
            "counted": trn(
                "{right} of {count} piece was counted under the right color.",
                "{right} of {count} pieces were counted under the right color.",
                true.total(),
                right=(true & seen).total(),
            ),
            "advice": list(dict.fromkeys([*_on_mistakes(pieces), *doubts, *photo.advice])),
        }

    def report(self, correction: object) -> bytes:
        """A zip file of the picture and its truth, as in tests/pictures."""
        photo, pieces = self._corrected(correction)
        pieces = [piece for piece in pieces if piece.color]
        mats = {
            name: {
                "covered": False,
                "corners": np.round(pose.corners, 2).tolist(),
                "pieces": [{"color": each.color, "x": each.x, "y": each.y} for each in pieces if each.mat == name],
            }
            for name, pose in photo.poses.items()
        }
        truth = {
            "format": FORMAT,
            "game": GAME_OF[photo.kind],
            "tier": "photo",
            "colors": sorted({piece.color for piece in pieces} - {OTHER}),
            "mats": mats,
            "seen": {"mats": msgspec.to_builtins(photo.mats, enc_hook=str.__str__)},
        }
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            archive.writestr("my-pieces.jpg", photo.jpeg)
            archive.writestr("my-pieces.json", json.dumps(truth, indent=1))
        return content.getvalue()

    def _corrected(self, sent: object) -> tuple[ReadPhoto, list[TruePiece]]:
        try:
            correction = msgspec.convert(sent, Correction)
        except msgspec.ValidationError as error:
            raise ValueError(tr("That is not a list of pieces: {error}.", error=str(error))) from error
        if (photo := self._photos.get(correction.photo)) is None:
            raise ValueError(tr("Umpire no longer has that photo. Choose it again."))
        colors = {*COLORS[photo.kind], OTHER, ""}
        if any(piece.mat not in photo.mats or not {piece.color, piece.seen} <= colors for piece in correction.pieces):
            raise ValueError(tr("That names a mat or a color that this photo cannot have."))
        return photo, correction.pieces


def _on_mistakes(pieces: list[TruePiece]) -> Iterator[str]:
    for piece in pieces:
        if piece.color == OTHER:
            yield tr("Umpire learns a color of your own under Your boxes, from a few pieces on a mat.")
        elif piece.color and not piece.seen:
            yield tr(
                "It missed {color}. Lay the pieces a finger's width apart, unstacked, and inside the line.",
                color=color_name(piece.color),
            )
        elif piece.seen and not piece.color:
            yield tr(
                "It saw a piece that is not there. Clear the mat of all else, and soften shadows with a second lamp."
            )
        elif piece.color != piece.seen:
            yield (
                tr(
                    "It took {color} for {other}. Try whiter light, or play with only one of the two: in a game it "
                    "chooses among the colors in play.",
                    color=color_name(piece.color),
                    other=color_name(piece.seen),
                )
            )


def _from_above(picture: Picture, pose: MatPose) -> str:
    """The inside of a mat's outline, as a data URL."""
    to_mm = np.diag([1 / SHOWN_PX_PER_MM, 1 / SHOWN_PX_PER_MM, 1])
    size = round(WIDTH_MM * SHOWN_PX_PER_MM), round(HEIGHT_MM * SHOWN_PX_PER_MM)
    mat = cv2.warpPerspective(picture, pose.homography @ to_mm, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    return f"data:image/jpeg;base64,{b64encode(as_jpeg(mat, 85)).decode()}"
