import io

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps

from vision import pictures
from vision.pictures import UnreadablePicture, decode_picture, load_picture

UPRIGHT = np.zeros((64, 96, 3), np.uint8)
UPRIGHT[:32, :48], UPRIGHT[32:] = (0, 0, 255), (255, 255, 255)
IMAGE = Image.fromarray(UPRIGHT[..., ::-1])


def saved(image, kind, **options):
    pillow_heif.register_heif_opener()
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def assert_upright(content):
    assert np.abs(decode_picture(content).astype(int) - UPRIGHT).mean() < 6


@pytest.mark.parametrize("kind", pictures.FORMATS)
def test_reads_each_format(kind):
    assert_upright(saved(IMAGE, kind))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "HEIF", "WEBP", "TIFF"])
def test_turns_a_phones_picture_upright(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert_upright(saved(IMAGE.rotate(90, expand=True), kind, exif=exif.tobytes()))


@pytest.mark.parametrize(("mode", "kind"), [("CMYK", "JPEG"), ("P", "PNG"), ("RGBA", "PNG")])
def test_reads_other_color_modes(mode, kind):
    assert_upright(saved(IMAGE.convert(mode), kind))


def test_scales_sixteen_bits():
    assert_upright(cv2.imencode(".png", UPRIGHT.astype(np.uint16) * 257)[1].tobytes())
    gray = decode_picture(cv2.imencode(".png", np.array([[0, 128 * 257, 65535]], np.uint16))[1].tobytes())
    assert gray.tolist() == [[[0] * 3, [128] * 3, [255] * 3]]


def test_what_is_transparent_is_white():
    assert (decode_picture(saved(Image.new("LA", (4, 4)), "PNG")) == 255).all()


def test_strips_join_up_to_the_whole_picture(monkeypatch):
    monkeypatch.setattr(pictures, "STRIP_ROWS", 5)
    monkeypatch.setattr(pictures, "MAX_SIDE_PX", 40)
    assert np.array_equal(decode_picture(saved(IMAGE, "PNG")), np.asarray(IMAGE.reduce(3))[..., ::-1])


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L"])
def test_a_huge_heic_is_reduced_and_upright(monkeypatch, mode):
    exif = Image.Exif()
    exif[0x0112] = 6
    doubled = IMAGE.resize((2 * IMAGE.width, 2 * IMAGE.height), Image.Resampling.NEAREST).convert(mode)
    content = saved(doubled.rotate(90, expand=True), "HEIF", exif=exif.tobytes())
    monkeypatch.setattr(pictures, "MAX_SIDE_PX", max(IMAGE.size))
    wanted = np.asarray(IMAGE.convert(mode).convert("RGB"), int)[..., ::-1]
    assert np.abs(decode_picture(content) - wanted).mean() < 5
    with pytest.raises(UnreadablePicture, match="cut short"):
        decode_picture(content[:-40])


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_exif_orientation_is_followed(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    content = saved(IMAGE, "PNG", exif=exif.tobytes())
    wanted = ImageOps.exif_transpose(Image.open(io.BytesIO(content)))
    assert np.array_equal(decode_picture(content), np.asarray(wanted)[..., ::-1])


def in_several_scans(jpeg):
    """The header of a baseline JPEG whose first scan holds one color alone."""
    return jpeg[: jpeg.index(b"\xff\xda")] + b"\xff\xda\x00\x08\x01\x01\x00\x00\x3f\x00"


@pytest.mark.parametrize(
    ("kind", "mode", "options", "fits"),
    [
        ("JPEG", "RGB", {}, True),
        ("JPEG", "RGB", {"progressive": True}, True),
        ("HEIF", "RGB", {}, True),
        ("PNG", "RGBA", {}, True),
        ("TIFF", "RGB", {"compression": "tiff_lzw", "strip_size": 2000}, True),
        ("JPEG", "CMYK", {"progressive": True}, False),
        ("JPEG", "RGB", {"subsampling": 0}, False),
        ("HEIF", "RGB", {"chroma": 444}, False),
        ("WEBP", "RGB", {}, False),
        ("TIFF", "RGB", {"compression": "tiff_lzw", "strip_size": 2**30}, False),
    ],
)
def test_50_megapixels_are_read_or_refused_by_what_their_kind_needs(monkeypatch, kind, mode, options, fits):
    """At a tenth of the length, and so a hundredth of the memory."""
    monkeypatch.setattr(pictures, "MAX_SIDE_PX", pictures.MAX_SIDE_PX // 10)
    monkeypatch.setattr(pictures, "MAX_MEMORY_BYTES", pictures.MAX_MEMORY_BYTES // 100)
    content = saved(Image.new(mode, (816, 614)), kind, **options)
    if fits:
        assert decode_picture(content).shape == (307, 408, 3)
    else:
        with pytest.raises(UnreadablePicture, match=f"this {kind} picture .* too large to read within 300 MB"):
            decode_picture(in_several_scans(content) if "subsampling" in options else content)


def test_a_huge_picture_is_reduced():
    assert decode_picture(saved(Image.new("L", (8000, 6000), 200), "JPEG")).shape == (3000, 4000, 3)
    assert decode_picture(saved(Image.new("L", (9000, 10)), "PNG")).shape == (5, 4500, 3)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7 and so on", "not a JPEG"),
        (saved(IMAGE, "JPEG")[:-150], "cut short"),
        (saved(IMAGE, "PNG")[:-60], "cut short"),
        (saved(IMAGE, "HEIF")[:-40], "cut short"),
        (b"P6 9000 9000 255 ", "PPM picture of 81 megapixels is too large"),
        (b"P6 90000 90000 255 ", "megapixels"),
        (b"P6 1 90000 255 ", "65,535 pixels long"),
    ],
    ids=["empty", "pdf", "jpeg", "png", "heic", "large", "vast", "long"],
)
def test_names_what_is_wrong_with_a_file(content, cause):
    with pytest.raises(UnreadablePicture, match=cause):
        decode_picture(content)


def test_names_what_is_wrong_with_a_path(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_FILE_BYTES", 10)
    (tmp_path / "long").write_bytes(bytes(11))
    for path, cause in ((tmp_path, "folder"), (tmp_path / "gone", "no such file"), (tmp_path / "long", "larger than")):
        with pytest.raises(UnreadablePicture, match=cause):
            load_picture(path)
