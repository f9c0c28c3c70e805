import json

from click.testing import CliRunner

from assistant.cli import main
from tests.vision.rendered import FOLDER, counts, rendered
from vision.pictures import load_picture

TIDY = "r14b-zoink-tidy"
PICTURE = str(FOLDER / f"{TIDY}.jpg")


def see(*arguments):
    return CliRunner().invoke(main, ["see", *map(str, arguments)])


def test_prints_a_line_for_each_picture_and_goes_on_after_a_bad_one(tmp_path):
    result = see(tmp_path / "gone.jpg", PICTURE, "--game", "zoink", "--colors", "Red, yellow", "--json")
    bad, good = map(json.loads, result.output.splitlines())
    assert result.exit_code == 1
    assert bad.keys() == {"picture", "error"}
    assert good["picture"] == PICTURE
    true = rendered(TIDY)[1]["mats"]
    assert {name: counts(mat) for name, mat in good["mats"].items()} == {n: counts(m) for n, m in true.items()}
    assert good["mats"]["1"] == {"sure": True, "pieces": []}
    assert good["mats"]["2"]["pieces"][0].keys() == {"color", "size", "x", "y"}


def test_a_covered_mat_says_why_and_zoob_pieces_have_no_size():
    mats = json.loads(see(FOLDER / "r03b-zoob-lived-in.jpg", "--game", "zoob", "--json").output)["mats"]
    assert mats["1"] == {"sure": False, "why": "a hand or something else is over the mat", "pieces": []}
    assert mats["center"]["pieces"][0].keys() == {"color", "x", "y"}


def test_speaks_plainly_and_draws_without_overwriting(tmp_path):
    result = see(PICTURE, PICTURE, "--colors", "red,yellow", "--draw", tmp_path / "new")
    assert result.exit_code == 0
    assert "  Seat 1: empty\n" in result.output
    first, _ = (tmp_path / "new").iterdir()
    x, y = rendered(TIDY)[2]["1"].to_pixels((130, 180))[0].round().astype(int)
    blue, green, red = load_picture(first)[y, x].astype(int)
    assert green > max(blue, red) + 40


def test_refuses_a_color_that_the_game_lacks():
    result = see(PICTURE, "--game", "zoob", "--colors", "red,cyan")
    assert result.exit_code == 2
    assert "no 'cyan' pieces" in result.output
