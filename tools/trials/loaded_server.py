"""The umpire with a camera at work, and in the same process a bare Flask route to compare it with."""

import socket
import sys
import threading
from pathlib import Path

from flask import Flask
from waitress.server import create_server

from assistant import app
from tools.trials.server import LOOPBACK
from vision.cameras import open_camera


def main(data: str, pictures: str) -> None:
    bare = Flask("bare")
    bare.add_url_rule("/", view_func=lambda: {"ok": True}, endpoint="bare")
    listener = socket.create_server((LOOPBACK, 0))
    server = create_server(bare, sockets=[listener])
    threading.Thread(target=server.run, daemon=True).start()
    with app.running(Path(data), host=LOOPBACK, port=0, camera=open_camera(pictures)) as umpire:
        print(f"umpire:{umpire.port}\nbare:{listener.getsockname()[1]}\n{umpire.code}", flush=True)
        threading.Event().wait()


if __name__ == "__main__":
    main(*sys.argv[1:])
