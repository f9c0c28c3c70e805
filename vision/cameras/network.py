"""A phone's camera app, or another camera on the network: MJPEG over http, or RTSP.

An address may hold a password anywhere, so nothing here says more of one than its host and port.
"""

import http.client
import os
import socket
import string
import urllib.request
from dataclasses import dataclass, field
from urllib.error import HTTPError, URLError
from urllib.parse import SplitResult, quote, unquote, urlsplit

import cv2
import numpy as np

from i18n import tr
from vision.cameras.draining import FIRST_FRAME_TIMEOUT_S, DrainingCamera, Troubles, Video
from vision.cameras.stream import Timing
from vision.frames import CameraTrouble, Picture

USUAL_PORTS = {"http": 80, "rtsp": 554}
DELAY_S = 0.3
"""An estimate for encoding and Wi-Fi. A frame that is dated too early is only waited past."""
MAX_FRAME_BYTES = 20_000_000
CHUNK_BYTES = 1 << 16
JPEG_START = b"\xff\xd8"
FFMPEG_QUIET, OPENCV_ERRORS_ONLY = "-8", 2

# FFmpeg would log every damaged frame, and can name the address. OpenCV reads this once, at its first video.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", FFMPEG_QUIET)
# Over UDP, each packet that the Wi-Fi loses smears the picture until the next key frame.
os.environ.setdefault("OPENCV_FFMPEG_CAPTURE_OPTIONS", "rtsp_transport;tcp")


@dataclass(frozen=True, slots=True)
class Address:
    """Where a network camera is. `place` is its host and port, which may be shown."""

    url: SplitResult = field(repr=False)
    place: str

    @classmethod
    def parse(cls, text: str) -> "Address":
        """Raises ValueError, which does not repeat the text."""
        try:
            url = urlsplit(text.strip())
            is_whole = url.scheme in USUAL_PORTS and url.hostname and url.port != 0 and url.hostname.encode("idna")
        except ValueError:
            is_whole = False
        if not is_whole or "@" in url.path + url.query + url.fragment or " " in url.netloc.rpartition("@")[2]:
            raise ValueError(
                tr(
                    "A camera's address looks like http://192.168.1.20:8080/video, or begins with rtsp://. "
                    "NAME:PASSWORD@ may follow the two slashes. In a password, write / as %2F, ? as %3F and # as %23."
                )
            )
        return cls(url, url.netloc.rpartition("@")[2])


def is_address(source: str) -> bool:
    """Whether it is meant as one, however it is mistyped."""
    return any(sign in source for sign in ":@?") and not os.path.lexists(source)


def open_network_camera(address: Address, timing: Timing) -> DrainingCamera:
    place = address.place
    try:
        video = _open_rtsp(address) if address.url.scheme == "rtsp" else MjpegStream(address)
    except ConnectionRefusedError:
        raise CameraTrouble(
            tr(
                "The camera at {address} is not sending. Start the camera app, and check the address's port.",
                address=place,
            )
        ) from None
    except OSError:
        raise CameraTrouble(
            tr(
                "The camera at {address} does not answer. Is it awake, on this Wi-Fi, and still at that address?",
                address=place,
            )
        ) from None
    troubles = Troubles(
        damaged=tr(
            "The camera at {address} sends damaged pictures. Set its app to MJPEG, or move it nearer to the router.",
            address=place,
        ),
        silent=tr(
            "The camera at {address} sends no pictures. Keep its app open, and the phone awake and near the router.",
            address=place,
        ),
        ended=tr("The camera at {address} has stopped sending. Keep its app open and the phone awake.", address=place),
    )
    return DrainingCamera(video, f"camera at {address.place}", troubles, timing, DELAY_S)


class MjpegStream:
    """The JPEGs of a multipart reply. FFmpeg would decode every one, and would not say why a camera refuses."""

    def __init__(self, address: Address) -> None:
        self._reply = _request(address)
        boundary = (self._reply.headers.get_boundary() or "").strip("-")
        if not boundary:
            self._reply.close()
            raise CameraTrouble(
                tr(
                    "The camera at {address} answers, but not with MJPEG video. Use the video's address, which often "
                    "ends in /video.",
                    address=address.place,
                )
            )
        self._boundary = f"--{boundary}".encode()
        self._unread = bytearray()
        self._jpeg = b""

    def grab(self) -> bool:
        searched = 0
        while len(self._unread) < MAX_FRAME_BYTES:
            if (end := self._unread.find(self._boundary, searched)) >= 0:
                part = bytes(self._unread[:end])
                del self._unread[: end + len(self._boundary)]
                searched = 0
                if part.strip(b"-\r\n"):
                    self._jpeg = part[max(0, part.find(JPEG_START)) :]
                    return True
                continue
            searched = max(0, len(self._unread) - len(self._boundary))
            try:
                chunk = self._reply.read1(CHUNK_BYTES)
            except (OSError, http.client.HTTPException):
                break
            if not chunk:
                break
            self._unread += chunk
        return False

    def retrieve(self) -> tuple[bool, Picture]:
        return True, np.frombuffer(self._jpeg, np.uint8)

    def release(self) -> None:
        self._reply.close()


def _request(address: Address) -> http.client.HTTPResponse:
    """Straight to the camera: no proxy and no redirection gets to see the password."""
    url, host = address.url, f"http://{address.place}"
    passwords = urllib.request.HTTPPasswordMgrWithDefaultRealm()
    if url.username is not None:
        passwords.add_password(None, host, unquote(url.username), unquote(url.password or ""))
    opener = urllib.request.OpenerDirector()
    for handler in (
        urllib.request.HTTPHandler(),
        urllib.request.HTTPDigestAuthHandler(passwords),
        urllib.request.HTTPBasicAuthHandler(passwords),
        urllib.request.HTTPErrorProcessor(),
        urllib.request.HTTPDefaultErrorHandler(),
    ):
        opener.add_handler(handler)
    target = quote(url.path + (f"?{url.query}" if url.query else ""), safe=string.punctuation)
    try:
        reply: http.client.HTTPResponse = opener.open(host + target, timeout=FIRST_FRAME_TIMEOUT_S)
    except HTTPError as refusal:
        if refusal.code in (401, 403):
            raise CameraTrouble(
                tr(
                    "The camera at {address} wants a name and password that fit. Put NAME:PASSWORD@ after http://.",
                    address=address.place,
                )
            ) from None
        raise CameraTrouble(
            tr(
                "The camera at {address} has no video there (error {code}). Check the end of the address.",
                address=address.place,
                code=str(refusal.code),
            )
        ) from None
    except URLError as error:
        raise error.reason if isinstance(error.reason, OSError) else error from None
    except (http.client.HTTPException, ValueError):
        raise CameraTrouble(
            tr(
                "The camera at {address} does not speak plain http. Turn off the app's https, or try rtsp://.",
                address=address.place,
            )
        ) from None
    return reply


def _open_rtsp(address: Address) -> Video:
    url = address.url
    # OpenCV gives no reason, so first see whether anybody is there.
    socket.create_connection((url.hostname, url.port or USUAL_PORTS["rtsp"]), FIRST_FRAME_TIMEOUT_S).close()
    cv2.setLogLevel(OPENCV_ERRORS_ONLY)  # It would log each failed try.
    limit_ms = round(1000 * FIRST_FRAME_TIMEOUT_S)
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 2 * limit_ms, cv2.CAP_PROP_READ_TIMEOUT_MSEC, limit_ms]
    video = cv2.VideoCapture(url.geturl(), cv2.CAP_FFMPEG, limits)
    if not video.isOpened():
        raise CameraTrouble(
            tr(
                "The camera at {address} answers, but gives no video. Check the name, the password and the end of "
                "the address.",
                address=address.place,
            )
        )
    return video
