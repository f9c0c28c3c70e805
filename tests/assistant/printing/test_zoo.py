"""The printed tiles, the shipped box and its pictures have to tell the same story."""

import msgspec
import numpy as np
import pypdfium2
import pytest

from assistant.games import GAMES
from assistant.games.zoo import Zoo
from assistant.games.zoo.edition import Contents
from assistant.games.zoo.printables.faces import SAND
from assistant.games.zoo.printables.tiles import CONTENTS
from assistant.printing import PrintCatalog, PrintOrder
from assistant.storage import boxes
from vision.pictures import decode_picture
from vision.tiles import Catalog, read_still

MOUTHS_MM = {"n1": (24, 1), "n2": (72, 1), "e": (95, 24), "s2": (72, 47), "s1": (24, 47), "w": (1, 24)}


def test_the_shipped_box_has_the_designed_tiles():
    assert msgspec.json.decode(boxes.shipped(GAMES)["zoo"].data, type=Contents) == CONTENTS


def test_paths_reach_the_edge_at_the_exits_and_nowhere_else():
    pictures, sand = boxes.shipped(GAMES)["zoo"].pictures, np.array([*bytes.fromhex(SAND[1:])])[::-1]
    for tile in CONTENTS.tiles + CONTENTS.start_tiles:
        picture = decode_picture(pictures[tile.picture])
        scale = picture.shape[0] // 48
        drawn = {way for way, (x, y) in MOUTHS_MM.items() if abs(picture[y * scale, x * scale] - sand).max() < 25}
        assert drawn == set(*tile.paths), tile.name


def test_the_camera_finds_every_tile_on_the_printed_sheets():
    catalog, pdf = (
        Catalog.of(Zoo(boxes.shipped(GAMES)["zoo"]).references),
        pypdfium2.PdfDocument(PrintCatalog(GAMES).pdf(PrintOrder("zoo", "letter", only=("tiles",)))),
    )
    sheets = [np.ascontiguousarray(pdf[number].render(scale=0.5).to_numpy()[..., :3]) for number in (0, 2, 4)]
    labels = read_still(np.hstack(sheets), catalog).labels
    assert sorted(label.text for label in labels) == sorted(catalog.names)
    length_mm = np.linalg.norm(np.subtract(*labels[0].points[:2])) / 0.5 * 25.4 / 72
    assert length_mm == pytest.approx(96, abs=1.5)
