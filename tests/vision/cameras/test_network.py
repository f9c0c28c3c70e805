"""A phone as the camera, on loopback."""

import logging
from contextlib import closing

import cv2
import pytest

from tests.assistant.test_app import eventually
from tests.vision.cameras.phone_apps import MjpegApp, RtspApp, jpeg
from tests.vision.cameras.test_sources import gray, level
from vision.cameras import draining, open_camera, shown_source
from vision.frames import CameraTrouble

LOGIN = "ana", "s3cr@t/x"


def opened(app, login="", path="/video", scheme="http"):
    return closing(open_camera(f"{scheme}://{login}127.0.0.1:{app.port}{path}", sleep=lambda _: None))


def trouble(camera):
    with pytest.raises(CameraTrouble) as raised:
        [camera.capture() for _ in range(500)]
    return str(raised.value)


@pytest.mark.parametrize(
    "quirks",
    [{}, {"boundary": "--dashes", "lengths": False}, {"login": LOGIN}, {"login": LOGIN, "digest": True}],
)
def test_a_slow_reader_gets_the_newest_frame(quirks, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("http_proxy", "http://127.0.0.1:1")
    with MjpegApp(jpeg(gray(10)), **quirks) as app, opened(app, "ana:s3cr@t%2Fx@") as camera:
        assert level(camera.capture()) == 10
        for shade in (20, 30, 40):
            app.frame, sent = jpeg(gray(shade)), app.sent
            eventually(lambda sent=sent: app.sent > sent + 3)
        assert level(camera.capture()) == 40
    assert f"camera at 127.0.0.1:{app.port}, 640 x 360" in caplog.text
    assert "s3cr" not in caplog.text


@pytest.mark.parametrize(
    ("login", "path", "why"),
    [
        ("", "/video", "wants a name and password"),
        ("ana:s3cr@", "/video", "wants a name and password"),
        ("ana:s3cr@t%2Fx@", "/", "not with MJPEG video"),
        ("ana:s3cr@t%2Fx@", "/vid eö?pwd=s3cr", "has no video there (error 404)"),
    ],
)
def test_a_refusal_is_named_without_the_password(login, path, why):
    with MjpegApp(jpeg(gray(10)), LOGIN) as app, opened(app, login, path) as camera:
        words = trouble(camera)
    assert why in words
    assert "s3cr" not in words


def test_a_phone_in_trouble_is_reported_and_picked_up_again(monkeypatch):
    with MjpegApp(b"no picture") as app:
        pass
    with opened(app) as camera:
        assert "Start the camera app" in trouble(camera)
        with app:
            assert "damaged pictures" in trouble(camera)
            app.frame = jpeg(gray(10, (4400, 3300)))
            assert "4400 x 3300 are too large" in trouble(camera)
            app.frame = jpeg(gray(10))
            with monkeypatch.context() as patch:
                patch.setattr(draining, "FRAME_TIMEOUT_S", 0.1)
                camera.capture()
                app.frame = None
                assert "sends no pictures" in trouble(camera)
            app.frame = jpeg(gray(20))
            assert level(camera.capture()) == 20
        assert "has stopped sending" in trouble(camera)


@pytest.mark.parametrize(
    "typed",
    [
        "htp://ana:s3cr@phone/video",
        "ana:s3cr@phone:8080",
        "http://ana:s3cr/et@phone/video",
        "http://ana:12#s3cr@phone/video",
        "http://phone:s3cr",
        "phone/video?pwd=s3cr",
        "http://[s3cr",
    ],
)
def test_a_mistyped_address_is_not_repeated(typed):
    with pytest.raises(ValueError, match="looks like http://") as raised:
        open_camera(typed)
    assert "s3cr" not in str(raised.value) + shown_source(typed)


def test_rtsp_plays_drops_and_returns_and_prints_nothing(tmp_path, capfd):
    writer = cv2.VideoWriter(str(tmp_path / "live.ts"), cv2.VideoWriter.fourcc(*"mpg2"), 25, (640, 360))
    for _ in range(50):
        writer.write(gray(52))
    writer.release()
    capfd.readouterr()
    with RtspApp((tmp_path / "live.ts").read_bytes()) as app, opened(app, "ana:s3cr@", "/dead", "rtsp") as camera:
        assert "answers, but gives no video" in trouble(camera)
    with opened(app, "ana:s3cr@", "/live", "rtsp") as camera:
        for _ in range(2):
            assert "Start the camera app" in trouble(camera)
            with app:
                assert level(camera.capture()) == 50
            assert "has stopped sending" in trouble(camera)
    assert capfd.readouterr() == ("", "")
