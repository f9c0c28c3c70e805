import io
import json
import zipfile

import pytest
from click.testing import CliRunner
from PIL import Image

from assistant.cli import main
from assistant.games import GAMES
from assistant.rules.box import Box, BoxError
from assistant.storage import boxes
from tests.games.zoob.playing import box_with


def png(size=(4, 4)):
    file = io.BytesIO()
    Image.new("1", size).save(file, "PNG")
    return file.getvalue()


def manifest(**changes):
    return json.dumps(
        {"format": 1, "game": "zoob", "name": "Oma’s", "data": {"a": [1]}} | changes, indent=1, ensure_ascii=False
    )


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return packed.getvalue()


BOX = Box("zoob", "Oma’s", b'{"a":[1]}', {"board.png": png()})


def test_a_box_comes_back_the_same_from_a_folder_and_from_one_file(tmp_path):
    for box in (BOX, *boxes.shipped(GAMES).values()):
        folder = tmp_path / box.digest
        boxes.save(box, folder)
        (tmp_path / "box.zip").write_bytes(boxes.pack(box))
        assert boxes.load(folder) == boxes.load(folder / "box.json") == boxes.load(tmp_path / "box.zip") == box


def test_a_format_that_a_tool_has_written_as_a_fraction_reads():
    assert boxes.unpack(zipped({"box.json": manifest(format=1.0)})) == boxes.unpack(zipped({"box.json": manifest()}))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_the_manifest_reads_as_editors_save_it(encoding):
    text = manifest().replace("\n", "\r\n")
    assert boxes.unpack(zipped({"box.json": text.encode(encoding), "board.png": png()})) == BOX


@pytest.mark.parametrize("folder", ["My box/", "My box\\"])
def test_a_zipped_folder_with_a_systems_litter_is_the_same_box(folder):
    entries = {"box.json": manifest(), "board.png": png(), ".DS_Store": "x", "._board.png": "x", "notes.txt": "x"}
    litter = {"__MACOSX/My box/._box.json": "x"}
    assert boxes.unpack(zipped({folder + name: content for name, content in entries.items()} | litter)) == BOX


REFUSED = {
    "no zip file": b"hello",
    "damaged": zipped({"box.json": manifest()})[:-30],
    "has no box.json": zipped({"photo.png": png()}),
    "more than one box": zipped({"a/box.json": manifest(), "b/box.json": manifest()}),
    "'../x.png' points outside": zipped({"box.json": manifest(), "../x.png": png()}),
    "'/x.png' points outside": zipped({"box.json": manifest(), "/x.png": png()}),
    "unusual compression": zipped({"box.json": manifest()}, zipfile.ZIP_LZMA),
    "Update Umpire": zipped({"box.json": manifest(format=2)}),
    'lacks "format"': zipped({"box.json": "[]"}),
    "not valid JSON.*line 1": zipped({"box.json": "{,}"}),
    "'game' is there twice": zipped({"box.json": '{"game": 1, "game": 2}'}),
    "Save it as UTF-8": zipped({"box.json": manifest().encode("cp1252")}),
    r"\$.name": zipped({"box.json": manifest(name="")}),
    "control character": zipped({"box.json": manifest(name="\x1b[31mRed")}),
    "nested more than 10": zipped({"box.json": "[" * 11 + "]" * 11}),
    "nested": zipped({"box.json": "[" * 100_000}),
    "larger than 1 MB": zipped({"box.json": " " * 1_000_001}),
    "no name for a picture": zipped({"box.json": manifest(), "My Board.JPG": png()}),
    "a.png is not a PNG or JPEG": zipped({"box.json": manifest(), "a.png": "<svg/>"}),
    "more than 16 megapixels": zipped({"box.json": manifest(), "a.png": png((5000, 4000))}),
    "together have more than 100": zipped(
        {"box.json": manifest()} | {f"{at}.png": png((4000, 4000)) for at in range(7)}
    ),
    "more than 500 files": zipped({"box.json": manifest()} | {f"{number}.png": "" for number in range(500)}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(BoxError, match=cause):
        boxes.unpack(REFUSED[cause])


def test_size_is_limited_as_unpacked(monkeypatch):
    monkeypatch.setattr(boxes, "MAX_BYTES", 1_000_000)
    with pytest.raises(BoxError, match="larger than 1 MB"):
        boxes.unpack(zipped({"box.json": manifest(), "a.png": bytes(600_000), "b.png": bytes(600_000)}))


def test_nothing_is_read_or_written_outside_the_folder(tmp_path):
    boxes.save(BOX, tmp_path / "box")
    (tmp_path / "private.png").write_bytes(png())
    (tmp_path / "box/link.png").symlink_to(tmp_path / "private.png")
    with pytest.raises(BoxError, match="not a plain file"):
        boxes.load(tmp_path / "box")
    with pytest.raises(BoxError, match="no name for a picture"):
        boxes.save(Box("zoob", "x", b"{}", {"../out.png": png()}), tmp_path / "other")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["box", "private.png"]


def test_the_command_checks_and_packs(tmp_path):
    def umpire(*words):
        return CliRunner().invoke(main, ["box", *map(str, words)])

    assert umpire("pack", "zoob", "-o", tmp_path / "ours.zip").exit_code == 0
    assert umpire("check", tmp_path / "ours.zip").output == "ZOOB Garden is a valid box for ZOOB The Game.\n"
    boxes.save(box_with(lambda data: data["board"]["links"].extend([["1", "1"], ["1", "x"]])), tmp_path / "bad")
    result = umpire("check", tmp_path / "bad")
    assert (result.exit_code, result.output.count("\n- ")) == (1, 2)
    assert "There is no box" in umpire("check", tmp_path / "nothing").output


def test_a_picture_whose_rotation_cannot_be_read_is_refused_before_a_game_needs_it():
    file = io.BytesIO()
    Image.new("1", (4, 4)).save(file, "PNG", exif=b"nonsense here")
    with pytest.raises(BoxError, match="damaged"):
        boxes.unpack(zipped({"box.json": manifest(), "board.png": file.getvalue()}))
