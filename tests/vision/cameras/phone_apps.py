"""Camera apps on loopback: one that serves MJPEG over http, and one that serves RTSP."""

import re
import socketserver
import struct
import threading
import time
from base64 import b64encode
from hashlib import md5
from http.server import BaseHTTPRequestHandler

import cv2

FRAME_S = 0.03


class LoopbackServer(socketserver.ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True

    def handle_error(self, *_):
        """A client that hangs up is normal."""


class App:
    """Serves inside a `with` block, and on the same port in the next."""

    port = 0

    def __enter__(self):
        self._server = LoopbackServer(("127.0.0.1", self.port), self.Handler)
        self._server.app, self.port, self.is_on = self, self._server.server_address[1], True
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.is_on = False
        self._server.shutdown()
        self._server.server_close()


def jpeg(picture, *options):
    return cv2.imencode(".jpg", picture, options)[1].tobytes()


class MjpegApp(App):
    """Repeats `frame` at /video. Apps differ in boundaries, in stating lengths, and in how they ask for a login."""

    def __init__(self, frame, login=None, digest=False, boundary="frame", lengths=True):
        self.frame, self.login, self.digest, self.boundary, self.lengths = frame, login, digest, boundary, lengths
        self.sent = 0

    def admits(self, header):
        if not self.digest:
            return header == f"Basic {b64encode(':'.join(self.login).encode()).decode()}"

        def hashed(*parts):
            return md5(":".join(parts).encode()).hexdigest()

        return hashed(hashed(self.login[0], "phone", self.login[1]), "n", hashed("GET", "/video")) in header

    class Handler(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def answer(self, status, header, value):
            self.send_response(status)
            self.send_header(header, value)
            self.end_headers()

        def do_GET(self):
            app = self.server.app
            if app.login and not app.admits(self.headers.get("Authorization", "")):
                scheme = 'Digest nonce="n",' if app.digest else "Basic"
                return self.answer(401, "WWW-Authenticate", f'{scheme} realm="phone"')
            if not self.path.startswith("/video"):
                return self.answer(200 if self.path == "/" else 404, "Content-Type", "text/html")
            self.answer(200, "Content-Type", f"multipart/x-mixed-replace;boundary={app.boundary}")
            while app.is_on:
                if frame := app.frame:
                    length = f"Content-Length: {len(frame)}\r\n" * app.lengths
                    head = f"--{app.boundary.strip('-')}\r\nContent-Type: image/jpeg\r\n{length}\r\n"
                    self.wfile.write(head.encode() + frame + b"\r\n")
                    app.sent += 1
                time.sleep(FRAME_S)
            return None


class RtspApp(App):
    """Repeats an MPEG transport stream at /live, in RTP packets on the RTSP connection."""

    def __init__(self, stream):
        self.stream = stream

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            request = ""
            while not request.startswith("PLAY"):
                request = b"".join(iter(lambda: self.rfile.readline().strip(b"\r\n"), b"")).decode()
                sdp = "v=0\r\nm=video 0 RTP/AVP 33\r\na=control:video\r\n" * request.startswith("DESCRIBE")
                status = "200 OK" if "/live" in request else "404 Not Found"
                self.wfile.write(
                    f"RTSP/1.0 {status}\r\n"
                    f"CSeq: {re.search(r'CSeq: ([0-9]+)', request)[1]}\r\nSession: 1\r\n"
                    f"Transport: RTP/AVP/TCP;interleaved=0-1\r\nContent-Length: {len(sdp)}\r\n\r\n{sdp}".encode()
                )
            app, number = self.server.app, 0
            while app.is_on:
                for start in range(0, len(app.stream), 7 * 188):
                    number += 1
                    packet = struct.pack("!BBHII", 0x80, 33, number % 65536, 90 * number, 1)
                    packet += app.stream[start : start + 7 * 188]
                    self.wfile.write(struct.pack("!cBH", b"$", 0, len(packet)) + packet)
                    time.sleep(0.001)
