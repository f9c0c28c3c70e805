"""`umpire see`: reads pictures, each on its own."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import click
import cv2

from assistant.cli._common import FOLDER, valid_box
from assistant.games import GAMES, Setup
from assistant.storage import boxes
from vision.annotation import annotate, draw_labels, mat_title, outline
from vision.board import BoardReader
from vision.board.reader import read_still as read_board
from vision.faults import picture_fault, why_nothing_shows
from vision.frames import Picture
from vision.mats import find_mats
from vision.pictures import UnreadablePicture, load_picture
from vision.pieces import MatReader
from vision.sightings import (
    COLORS,
    ROW,
    MatSighting,
    Piece,
    PieceKind,
    Reference,
    Region,
    RowSighting,
    Sighting,
    TileGroupSighting,
    Watch,
)
from vision.tiles import Catalog
from vision.tiles import read_still as read_tiles


@dataclass
class Report:
    """What the parts of a game found in one picture."""

    canvas: Picture | None
    """The picture to draw on, if `--draw` asks for one."""
    fields: dict[str, Any] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    found: bool = False
    """Whether it read more than a mirrored picture can show by chance."""
    fault: str = ""
    """What is wrong with the whole picture, and what helps."""


Part: TypeAlias = Callable[[Picture, Report], None]
"""Looks for one kind of thing in a picture, and adds it to the report."""


def _piece_fields(piece: Piece) -> dict[str, Any]:
    return {"color": piece.color, **({"size": piece.size} if piece.size else {}), "x": piece.x, "y": piece.y}


def _sureness(region: Region) -> dict[str, Any]:
    return {"sure": True} if region.sure else {"sure": False, "why": region.why}


def _mat_fields(mat: MatSighting) -> dict[str, Any]:
    return _sureness(mat) | {"pieces": list(map(_piece_fields, mat.pieces))}


def _mat_line(name: str, mat: MatSighting) -> str:
    counts = ", ".join(f"{count} {color}" for color, count in sorted(mat.counts.items()))
    if mat.sure:
        return f"{mat_title(name)}: {counts or 'empty'}"
    return f"{mat_title(name)}: not sure, {mat.why}" + (f" (perhaps {counts})" if counts else "")


def _mats(kind: PieceKind, colors: tuple[str, ...]) -> Part:
    if unknown := [color for color in colors if color not in COLORS[kind]]:
        message = f"this game has no {unknown[0]!r} pieces. Its colors are {', '.join(COLORS[kind])}."
        raise click.BadParameter(message, param_hint="--colors")
    reader = MatReader()

    def look(picture: Picture, report: Report) -> None:
        poses = find_mats(picture)
        mats = reader.read_all(picture, poses, kind, colors)
        report.found |= bool(mats)
        report.fields["mats"] = {name: _mat_fields(mat) for name, mat in mats.items()}
        report.lines += [_mat_line(*mat) for mat in mats.items()] or ["No mat found: two of its markers must show."]
        if report.canvas is not None:
            report.canvas = annotate(report.canvas, Sighting(mats), poses)

    return look


def _board(reference: Reference, colors: tuple[str, ...]) -> Part:
    reader = BoardReader(reference)

    def look(picture: Picture, report: Report) -> None:
        board, labels = read_board(picture, reader, colors)
        if board is None:
            return
        report.found |= board.sure
        report.fields["board"] = _sureness(board) | {"pawns": board.pawns}
        pawns = ", ".join(
            f"{color} on {reference.spot_titles.get(space, space)}" for color, space in board.pawns.items()
        )
        report.lines.append(f"Board: {pawns or 'no pawns'}" if board.sure else f"Board: not sure, {board.why}")
        if report.canvas is not None:
            outline(report.canvas, labels[0].points, labels[0].text, board)
            draw_labels(report.canvas, labels[1:])

    return look


def _group_fields(group: TileGroupSighting) -> dict[str, Any]:
    off_grid = {"off_grid": group.off_grid} if group.off_grid else {}
    return _sureness(group) | off_grid | {"tiles": [asdict(spot) for spot in group.tiles]}


def _group_line(title: str, group: TileGroupSighting) -> str:
    tiles = [f"{spot.tile} at ({spot.x}, {spot.y}) turned {spot.turn}" for spot in group.tiles]
    listing = ", ".join([*tiles, *(f"{tile} off the grid" for tile in group.off_grid)]) or "no tiles"
    return f"{title}: {listing}" if group.sure else f"{title}: not sure, {group.why} (perhaps {listing})"


def _tiles(watch: Watch) -> Part:
    """The game's word for a group of tiles names the groups, in the JSON too."""
    catalog, word = Catalog.of(watch), watch.tile_words.group

    def look(picture: Picture, report: Report) -> None:
        still = read_tiles(picture, catalog)
        row = still.sighting.of(RowSighting)[ROW]
        groups = dict(sorted(still.sighting.of(TileGroupSighting).items()))
        report.found |= still.upright
        report.fault = still.sighting.fault
        report.fields |= {"row": row.tiles} | ({} if row.sure else {"row_sure": False, "row_why": row.why})
        report.fields[f"{word}s"] = {start: _group_fields(group) for start, group in groups.items()}
        listing = ", ".join(row.tiles) or "none"
        report.lines += [
            f"Row: {listing}" if row.sure else f"Row: not sure, {row.why} (perhaps {listing})",
            *(_group_line(f"{word.capitalize()} {start}", group) for start, group in groups.items()),
        ]
        report.lines += still.sighting.warnings
        if report.canvas is not None:
            draw_labels(report.canvas, still.labels)

    return look


def _parts(watch: Watch, colors: tuple[str, ...]) -> Iterator[Part]:
    """One for each kind of thing that the game looks for at set-up."""
    if watch.pieces:
        yield _mats(watch.pieces, colors)
    if watch.board:
        yield _board(watch.board, watch.pawns)
    if watch.tiles:
        yield _tiles(watch)


def _save(canvas: Picture, folder: Path, source: Path) -> Path:
    """Saves under a name that is still free, so that no picture is ever overwritten."""
    target, number = folder / f"{source.stem}-seen.jpg", 1
    while target.exists():
        number += 1
        target = folder / f"{source.stem}-seen-{number}.jpg"
    folder.mkdir(parents=True, exist_ok=True)
    target.write_bytes(cv2.imencode(".jpg", canvas)[1].tobytes())
    return target


def _looked_at(picture: Picture, parts: list[Part], draw: Path | None) -> Report:
    report = Report(picture.copy() if draw else None)
    for part in parts:
        part(picture, report)
    return report


def _report(path: Path, parts: list[Part], draw: Path | None) -> Report:
    try:
        picture = load_picture(path)
    except UnreadablePicture as error:
        return Report(None, {"error": str(error)}, [f"Cannot be read: {error}"])
    report = _looked_at(picture, parts, draw)
    if not report.found and (flipped := _looked_at(cv2.flip(picture, 1), parts, draw)).found:
        report = flipped  # Some webcams mirror their picture.
    if fault := picture_fault(picture) if report.found else why_nothing_shows(picture):
        report.fault = report.fault or fault.advice
    if report.fault:
        report.fields["fault"] = report.fault
        report.lines.append(report.fault)
    if draw and report.canvas is not None:
        try:
            report.fields["drawn"] = str(_save(report.canvas, draw, path))
        except OSError as error:
            raise click.ClickException(f"Cannot save a picture in {draw}: {error.strerror}.") from error
        report.lines.append(f"Drawn in {click.format_filename(report.fields['drawn'])}")
    return report


@click.command("see")
@click.argument("pictures", metavar="PICTURE...", nargs=-1, required=True)
@click.option(
    "--game", type=click.Choice(list(GAMES)), default=next(iter(GAMES)), show_default=True, help="What to look for."
)
@click.option("--colors", default="", metavar="LIST", help="The colors in play, such as red,blue. All by default.")
@click.option("--draw", type=FOLDER, help="Save annotated pictures in this folder.")
@click.option("--box", "path", metavar="PATH", help="The box on the table, a folder or a zip file. Ours by default.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each picture.")
def command(
    pictures: tuple[str, ...], game: str, colors: str, draw: Path | None, path: str | None, as_json: bool
) -> None:
    """Say what lies on the table in each picture.

    Reads JPEG, PNG, HEIC, WebP, TIFF, BMP, GIF and PPM files up to 80 MB that decode within 300 MB of memory.
    Exits with 1 if a file cannot be read.
    """
    box = boxes.shipped(GAMES).get(game) if path is None else valid_box(path)
    if box and box.game != game:
        raise click.BadParameter(f"{path} is a box for {box.game}. Add --game {box.game}.", param_hint="--box")
    in_play = tuple(dict.fromkeys(colors.lower().replace(",", " ").split()))
    parts = list(_parts(GAMES[game](box).setup_watch(Setup(())), in_play))
    failed = False
    for name in pictures:
        report = _report(Path(name), parts, draw)
        failed |= "error" in report.fields
        if as_json:
            click.echo(json.dumps({"picture": name, **report.fields}))
        else:
            click.echo("\n  ".join([click.format_filename(name), *report.lines]))
    if failed:
        raise click.exceptions.Exit(1)
