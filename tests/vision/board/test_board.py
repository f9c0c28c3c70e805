import json
from dataclasses import replace
from itertools import count
from random import Random

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from assistant.cli import main
from assistant.games.zoob.simulator.equipment import Equipment
from assistant.simulator.camera import VirtualCamera
from assistant.simulator.hands import FRAME_S, Arm
from assistant.simulator.room import furnish
from assistant.simulator.scene import Scene
from assistant.simulator.things import Hand, Pawn, Print, ZoobPiece
from tests.games.zoob.playing import GAME
from tools.benchmarks.spoiling import barreled
from tools.benchmarks.zoob_board import COLORS, pictures
from vision.board import BoardReader
from vision.board.reader import read_still
from vision.frames import Frame
from vision.mats import find_mats
from vision.pieces.joints import count_joints
from vision.sightings import BOARD, Piece, Shade, Watch
from vision.watcher import Watcher

READER = BoardReader(GAME.reference)
WATCH = Watch(board=GAME.reference, pawns=COLORS)
SPACES = {"red": "7", "yellow": "start-yellow", "green": "finish", "blue": "finish"}


class Table:
    def __init__(self):
        self.scene = Scene(Random(3))
        self.things = Equipment(self.scene, GAME, ("1", "2"))
        furnish(self.scene)
        self.arm = Arm(self.scene, 90)
        list(self.things.put_pawns(SPACES, self.arm))
        list(self.arm.withdraw())
        frames = count()
        self.camera, self.watcher = VirtualCamera(self.scene, lambda: next(frames) * FRAME_S), Watcher()

    def picture(self):
        return self.camera.capture().large()

    def watch(self, frames=6):
        return [self.watcher.see(self.camera.capture(), WATCH).regions.get(BOARD) for _ in range(frames)][-1]

    def at(self, space):
        x, y = self.scene.get(self.things.board, Print).point(*GAME.reference.spots[space])
        return {"x": x, "y": y}


@pytest.fixture
def table():
    return Table()


@pytest.mark.parametrize("seed", [13, 40])
def test_pawns_are_read_in_a_living_room_and_a_hand_is_never_sure(seed):
    pose = None
    for picture, truth in pictures(GAME, GAME.reference, seed):
        pose = READER.locator.refind(picture, pose) if pose else READER.locator.find(picture)
        seen = READER.read(picture, pose, COLORS).sighting
        assert (seen.pawns if seen.sure else None) == truth


@pytest.mark.parametrize("barrel", [0.25, 0.35])
def test_pawns_are_read_through_a_wide_lens(barrel):
    picture, truth = next(iter(pictures(GAME, GAME.reference, 13)))
    picture = barreled(picture, barrel)
    seen = READER.read(picture, READER.locator.find(picture), COLORS).sighting
    assert (seen.sure, seen.pawns) == (True, truth)


def test_a_mirrored_board_that_matches_roughly_does_not_keep_the_picture_from_being_flipped(table, tmp_path):
    watch, picture = replace(WATCH, pieces="zoob", mats=("1", "2")), cv2.flip(table.picture(), 1)
    small = cv2.resize(picture, (576, 324), interpolation=cv2.INTER_AREA)
    seen = [table.watcher.see(Frame(at * FRAME_S, small, lambda: picture), watch) for at in range(10)][-1]
    assert (seen.regions[BOARD].pawns, seen.contents().keys()) == (SPACES, {BOARD, "1", "2"})
    cv2.imwrite(str(tmp_path / "table.jpg"), picture)
    result = CliRunner().invoke(main, ["see", "--json", "--game", "zoob", str(tmp_path / "table.jpg")])
    assert json.loads(result.output)["board"]["pawns"] == SPACES


def test_the_board_is_followed_through_a_hand_a_bump_and_being_carried_off(table):
    assert table.watch().pawns == SPACES
    hand = table.scene.add(Hand(**table.at("7")))
    assert table.watch(20).busy
    table.scene.remove(hand)
    table.scene.view = table.scene.view.bumped(Random(1))
    assert table.watch().pawns == SPACES
    table.scene.shove(table.things.board, 10, -20, 180)
    assert table.watch(12).pawns == SPACES
    board = table.scene.things.pop(table.things.board)
    assert table.watch(90) is None
    table.scene.things[table.things.board] = board
    assert table.watch(20).pawns == SPACES


def test_what_cannot_be_read_says_why(table):
    picture = table.picture()
    pose = READER.locator.find(picture)
    gray = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    assert "colors do not show" in READER.read(gray, pose, COLORS).sighting.why
    assert "too dark" in READER.read(picture // 12, pose, COLORS).sighting.why
    assert "out of view" in READER.read(picture[:, : picture.shape[1] // 2], pose, COLORS).sighting.why
    table.scene.add(ZoobPiece("red", **table.at("26")))
    assert "two red things" in READER.read(table.picture(), pose, COLORS).sighting.why
    for blank in (np.zeros_like(picture), picture[:1, :1], picture[:300, :300]):
        assert READER.locator.find(blank) is None


@pytest.mark.parametrize(("passes", "space"), [((0.43, 0.5, 0.38), "18"), ((0.45, 0.45, 0.45), None)])
def test_a_smoky_pyramid_is_a_pawn_and_a_gray_shadow_is_none(table, passes, space):
    table.scene.remove(table.things.pawns["green"])
    picture = table.picture()
    pose = READER.locator.find(picture)
    x, y = pose.to_pixels(GAME.reference.spots["18"])[0].astype(int)
    picture[y - 16 : y + 16, x - 16 : x + 16] = picture[y - 16 : y + 16, x - 16 : x + 16] * passes
    seen = READER.read(picture, pose, COLORS).sighting
    assert (seen.sure, seen.pawns.get("green")) == (True, space)


def test_a_taught_pawn_takes_the_place_of_its_color(table):
    table.scene.things[table.things.pawns["red"]] = Pawn("purple", 17, 30, **table.at("9"))
    taught = [Shade("red", "pawn", ((0.63, 0.22, 0.46),))]
    assert read_still(table.picture(), READER, COLORS, taught)[0].pawns == SPACES | {"red": "9"}


def test_joints_are_counted_and_pieces_that_merely_lie_close_are_not(table):
    for color in ("red", "yellow", "green", "silver", "blue", "red", "yellow"):
        table.things.mats.add(ZoobPiece(color), "1")

    def joints():
        picture, mat = table.picture(), table.scene[table.things.mats.keys["1"]]
        lying = [table.scene[key] for key in table.things.mats.pieces("1")]
        pieces = [Piece(each.color, *mat.local(each.x + 1, each.y - 1)) for each in lying]
        return count_joints(picture, find_mats(picture)["1"], pieces)

    assert joints() == 0
    list(table.things.snap("1", 4, table.arm))
    assert joints() == 3


def test_umpire_see_reports_the_board(table, tmp_path):
    cv2.imwrite(str(tmp_path / "table.jpg"), table.picture())
    table.scene.remove(table.things.board)
    table.scene.light = replace(table.scene.light, warmth=0)
    cv2.imwrite(str(tmp_path / "mats.jpg"), table.picture())
    words = ["see", str(tmp_path / "table.jpg"), str(tmp_path / "mats.jpg"), "--game", "zoob", "--json"]
    output = CliRunner().invoke(main, [*words, "--draw", str(tmp_path / "seen")]).output
    with_board, without = map(json.loads, output.splitlines())
    assert with_board["board"] == {"sure": True, "pawns": SPACES}
    assert "board" not in without
