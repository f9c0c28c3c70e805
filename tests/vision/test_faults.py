"""Faults of camera, lamp and paper: never sure and wrong, and the true cause is named."""

import json
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from assistant.cli import see
from assistant.device.photo_check import PhotoCheck
from assistant.simulator.things import ZoobPiece
from tests.vision.rendered import NAMES, counts, rendered
from tests.vision.table import COLORS, Table
from tools.benchmarks import spoiled, spoiling
from vision import faults
from vision.advice import advise
from vision.frames import Frame
from vision.lens import LensDistortion, fit_lens
from vision.mats import find_mats
from vision.pieces import MatReader, Trouble
from vision.pieces.evidence import Detection, MatEvidence
from vision.pieces.faults import allow_for_infrared, print_scale
from vision.sightings import Watch
from vision.watcher import Watcher

READER = MatReader()
PICTURE = "r11b-zoob-tidy"
WATCH = Watch("pyramid", COLORS, mats=("center", "1", "2"))
SPOILED = [
    (Trouble.COLORLESS, lambda picture, _: spoiling.gray(picture, 0.03)),
    (Trouble.COLORLESS, lambda picture, _: spoiling.gray(picture, 0.15)),
    (Trouble.COLORLESS, lambda picture, _: spoiling.dull(picture, 0.12)),
    (Trouble.BLOCKY, lambda picture, _: spoiling.compressed(picture, 6)),
    (Trouble.INFRARED, lambda picture, _: spoiling.infrared(picture, 0.5)),
    (Trouble.INFRARED, lambda picture, _: spoiling.infrared(picture, 0.8, gains=(1, 1, 1))),
    (Trouble.GLARE, lambda picture, _: spoiling.hazy(picture, 0.35)),
    (Trouble.INTERLACED, lambda picture, _: spoiling.interlaced(picture, 5)),
    (Trouble.BLURRED, lambda picture, _: spoiling.ghosted(picture, 0.4, 6)),
    (Trouble.BURNT, lambda picture, _: spoiling.exposed(picture, 4)),
    (Trouble.GLARE, lambda picture, pose: spoiling.glare(picture, 0.8, pose.to_pixels((120, 80))[0], 60)),
    (Trouble.TINTED, lambda picture, pose: spoiling.tinted(picture, (0.85, 0.78, 1), [pose.outline(14)])),
    (Trouble.TINTED, lambda picture, pose: spoiling.tinted(picture, (0.6, 0.95, 1), [pose.outline(14)])),
    (Trouble.TINTED, lambda picture, pose: spoiling.tinted(picture, (0.68, 0.76, 1), [pose.outline(14)])),
    (Trouble.FAINT_PRINT, lambda picture, pose: spoiling.faded(picture, 0.85, spoiling.markers([pose]))),
    (Trouble.BANDS, lambda picture, _: spoiling.banded(picture, 0.3, 20)),
    (Trouble.BANDS, lambda picture, _: spoiling.banded(picture, 0.3, 20, steepness=99)),
    (Trouble.TORN, lambda picture, pose: spoiling.torn(picture, pose.to_pixels((130, 90))[0, 1] / len(picture))),
]
HIDDEN = [
    (Trouble.BLACK, np.zeros_like),
    (Trouble.TORN, lambda picture: spoiling.torn(picture, 0.1)),
    (Trouble.BLURRED, lambda picture: cv2.blur(picture, (25, 1))),
    (Trouble.FEW_PIXELS, lambda picture: cv2.resize(picture, (320, 180), interpolation=cv2.INTER_AREA)),
]


@cache
def simulated():
    return Table().frame().large().copy()


def as_jpeg(picture):
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 90])[1]


def seen(picture, folder, game):
    (folder / "table.jpg").write_bytes(as_jpeg(picture))
    return json.loads(CliRunner().invoke(see.command, [str(folder / "table.jpg"), "--game", game, "--json"]).output)


def watched(pictures, watcher=None, meter=lambda _: None):
    """The last sighting."""
    watcher = watcher or Watcher(READER)
    for index, large in enumerate(pictures):
        small = cv2.resize(large, (576, 324), interpolation=cv2.INTER_AREA)
        sighting = watcher.see(Frame(index / 15, small, lambda large=large: large, meter=meter), WATCH)
    return sighting


@pytest.mark.parametrize(("cause", "spoil"), SPOILED)
def test_a_spoiled_mat_is_unsure_and_names_the_cause(cause, spoil):
    picture, _, poses = rendered(PICTURE)
    picture = cv2.imdecode(as_jpeg(spoil(picture, poses["center"])), cv2.IMREAD_COLOR)
    mat = READER.read(picture, poses["center"], "zoob")
    assert (mat.sure, mat.busy, mat.why) == (False, False, cause)


@pytest.mark.parametrize("name", NAMES)
def test_a_sound_picture_has_no_fault(name):
    picture = rendered(name)[0]
    assert (faults.why_nothing_shows(picture), faults.is_monochrome(picture)) == (None, False)
    assert not faults.shows_infrared(picture)


@pytest.mark.parametrize(("dye", "crossed"), [((0.4, 0.4, 0.9), True), ((0.6, 0.6, 0.6), True), ((1, 0.7, 0.6), False)])
def test_a_checked_or_striped_cloth_is_no_flickering_lamp(dye, crossed):
    down, across = np.indices((324, 576))
    threads = across // 9 % 2 + crossed * ((down + across // 12) // 9 % 2)  # The camera looks a little from the side.
    cloth = np.uint8(220 * np.power(dye, threads[..., None]))
    assert faults.picture_fault(cloth) is None
    assert faults.picture_fault(spoiling.banded(np.full_like(cloth, 220), 0.4, 18)) == Trouble.BANDS


@pytest.mark.parametrize("name", ["1", "3"])
def test_a_small_burnt_patch_is_glare_under_light_from_the_side(name):
    picture, _, poses = rendered(PICTURE)
    picture = spoiling.glare(picture, 0.8, poses[name].to_pixels((150, 100))[0], 35)
    assert READER.read(picture, poses[name], "zoob").why == Trouble.GLARE


@pytest.mark.parametrize("share", [0.06, 0.15])
def test_blue_that_a_trace_of_infrared_turns_purple_is_not_sure(share):
    picture, truth, poses = rendered("r09b-zoink-lived-in")
    mat = READER.read(spoiling.infrared(picture, share), poses["1"], "pyramid", truth["colors"])
    assert (mat.sure, mat.why) == (False, Trouble.INFRARED)


def test_pale_lookalikes_are_doubted_only_if_no_color_in_the_picture_is_deep():
    tints = {"purple": (0.7, 0.4, 0.48), "red": (0.5, 0.55, 0.9)}
    chances = dict.fromkeys(("red", "orange", "blue", "purple"), 0.0)
    pieces = [Detection(x=0, y=0, score=1, colors={**chances, color: 1}, tint=tint) for color, tint in tints.items()]
    evidence, deep = MatEvidence(kind="pyramid", detections=tuple(pieces)), rendered("r09b-zoink-lived-in")[0][::4, ::4]
    pale = spoiling.unfiltered(deep.copy(), 0.5, (1, 1, 1))
    purple, red = allow_for_infrared(evidence, pale, ()).detections
    assert (purple.colors["blue"], red.colors["orange"]) == (0.5, 0.5)
    assert allow_for_infrared(evidence, deep, ()) is evidence
    assert allow_for_infrared(evidence, pale, ("red", "purple")) is evidence


def test_infrared_over_green_felt_is_no_pink_paper():
    picture, _, poses = rendered(PICTURE)
    felt = cv2.copyTo(picture, spoiling.mask(picture, [poses["1"].outline(14)]), np.full_like(picture, (40, 110, 30)))
    assert READER.read(spoiling.unfiltered(felt, 0.7), poses["1"], "zoob").why == Trouble.INFRARED


def test_a_shifted_tear_shows_on_a_plain_table_and_a_sloping_edge_is_none():
    table = np.full((400, 960, 3), 150, np.uint8)
    for x in (200, 600):
        cv2.circle(table, (x, 200), 40, (40, 90, 60), -1)
    cv2.fillConvexPoly(table, np.array([(0, 330), (960, 350), (960, 400), (0, 400)]), (20, 20, 20))
    table = cv2.GaussianBlur(table, (0, 0), 0.7)
    assert [faults.tears(it).shifted for it in (table, spoiling.torn(table, 0.5, 20))] == [False, True]


def test_the_paper_gives_away_a_small_print_with_no_lone_piece():
    picture, _, poses = rendered("r09b-zoink-lived-in")
    pose = poses["center"]
    small = spoiling.printed_small(picture, [pose], 0.7)
    assert print_scale(picture, pose) > 0.9
    assert print_scale(small, spoiling.shrunk(pose, 0.7)) == pytest.approx(0.7, abs=0.05)
    assert print_scale(np.full_like(picture, 230), spoiling.shrunk(pose, 0.7)) > 0.9


def test_the_benchmark_counts_each_mat_of_each_spoiled_picture():
    arguments = [str(spoiled.OURS / "r14b-zoink-tidy.jpg"), "--kind", "interlacing"]
    assert CliRunner().invoke(spoiled.main, arguments).output == "interlacing: 3 true cause\nall: 3 true cause\n"


def test_zoobs_that_look_too_large_name_the_print():
    table = Table()
    for key in list(table.scene.on(table.mats["1"])):
        table.scene.remove(key)
    x, y = table.scene[table.mats["1"]].point(130, 90)
    table.scene.add(ZoobPiece("red", x=x, y=y))
    picture = table.frame().large()
    pose = find_mats(picture)["1"]
    whys = [READER.read(spoiling.enlarged(picture, pose, scale), pose, "zoob").why for scale in (0.92, 0.7, 0.55)]
    assert whys == ["", Trouble.SMALL_PRINT, Trouble.SMALL_PRINT]


def test_overlapping_mats_are_both_unsure_until_one_is_slid_away():
    table, watcher = Table(), Watcher(READER)

    def whys():
        regions = [watcher.see(table.frame(), WATCH) for _ in range(25)][-1].regions
        return [regions[name].why for name in ("center", "1")]

    assert whys() == ["", ""]
    center, seat = (table.scene[table.mats[name]] for name in ("center", "1"))
    x, y = center.point(130 + 225, 90 + 60)
    table.scene.shove(table.mats["1"], x - seat.x, y - seat.y, center.angle - seat.angle)
    assert whys() == [Trouble.OVERLAP] * 2
    table.scene.shove(table.mats["1"], seat.x - x, seat.y - y, seat.angle - center.angle)
    assert whys() == ["", ""]


def test_a_mirrored_picture_is_read_by_the_command_and_the_check(tmp_path):
    picture, truth, _ = rendered("r14b-zoink-tidy")
    mats, true = seen(picture[:, ::-1], tmp_path, "zoink")["mats"], truth["mats"]
    assert {name: counts(mat) for name, mat in mats.items()} == {name: counts(mat) for name, mat in true.items()}
    assert len(PhotoCheck().read(as_jpeg(picture[:, ::-1]).tobytes(), "pyramid")["mats"]) == len(true)


def test_a_mirrored_camera_is_watched_and_metered_in_its_own_pixels():
    outlines, picture = [], cv2.flip(simulated(), 1)
    sighting = watched([picture] * 8, meter=outlines.append)
    assert [(mat.sure, len(mat.pieces)) for mat in sighting.regions.values()] == [(True, 3)] * 3
    true = [(picture.shape[1] - 1, 0) + pose.corners * (-1, 1) for pose in find_mats(simulated()).values()]
    assert np.allclose(outlines[-1], true, atol=2)


@pytest.mark.parametrize(("cause", "spoil"), HIDDEN)
def test_what_hides_every_mat_is_named_everywhere(cause, spoil, tmp_path):
    picture = spoil(simulated())
    assert seen(picture, tmp_path, "zoink")["fault"] == cause.advice
    assert advise(picture)[0] == cause.advice
    with pytest.raises(ValueError, match=cause.advice):
        PhotoCheck().read(as_jpeg(picture).tobytes(), "pyramid")
    sighting = watched([picture] * 5)
    assert (sighting.fault, {mat.why for mat in sighting.regions.values()}) == (cause.advice, {cause})


def test_rolling_bands_are_no_hand_and_are_forgotten_once_the_lamp_is_steady():
    watcher, steady = Watcher(READER), [simulated()] * 5
    rolling = [spoiling.banded(simulated(), 0.4, 9, phase) for phase in (0, 0.3, 0.6)] * 7
    sighting = watched(steady + rolling, watcher)
    assert {(mat.why, mat.busy) for mat in sighting.regions.values() if not mat.sure} == {(Trouble.BANDS, False)}
    sighting = watched(steady * 4, watcher)
    assert (sighting.fault, len(sighting.contents())) == ("", 3)


def test_a_shaking_stand_is_no_hand():
    shaken = [np.roll(simulated(), shift, axis=1) for shift in (0, 9)]
    assert watched(shaken * 12).fault == Trouble.SHAKING.advice


@pytest.mark.parametrize("barrel", [0, 0.1, 0.25])
def test_a_lens_is_measured_on_a_flat_grid_despite_mismatches(barrel):
    printed = np.mgrid[:600:40, :400:40].reshape(2, -1).T.astype(float)
    lens = replace(LensDistortion((2304, 1296)), barrel=barrel)
    pixels = lens.bend(printed * 2.8 + (300, 100))
    assert np.allclose(lens.straighten(pixels), printed * 2.8 + (300, 100), atol=0.01)
    pixels[::9] += 50
    assert fit_lens(lens.size, [(printed, pixels)], 4).barrel == pytest.approx(barrel, abs=0.02)
