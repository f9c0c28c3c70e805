"""The wheel holds all that the program reads, and the games stay in their folders."""

import re
import subprocess
import sys
import zipfile
from pathlib import Path

from assistant.games import GAMES

ROOT = Path(__file__).parents[1]
PACKAGES = ("assistant", "firmware_cfg", "i18n", "vision", "web")
FILES = [
    path.relative_to(ROOT).as_posix()
    for name in PACKAGES
    for path in (ROOT / name).rglob("*")
    if path.is_file() and "__pycache__" not in path.parts
]
FETCH = """
import sys, urllib.request
from pathlib import Path
import assistant.app, vision.pieces

assert Path(assistant.app.__file__).is_relative_to(Path.cwd())
vision.pieces.MatReader()
browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
with assistant.app.running(Path("../data"), host="127.0.0.1", port=0, camera=None) as umpire:
    for number, route in enumerate(sys.argv[1:]):
        Path(f"../{number}").write_bytes(browser.open(f"http://127.0.0.1:{umpire.port}{route}").read())
"""


def test_the_wheel_has_every_file_and_serves_every_game_away_from_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        assert set(FILES) <= set(archive.namelist())
    expected = {"/": b"<script", "/screen": b"<script"}
    for name, game in GAMES.items():
        own = ROOT / "assistant/games" / name / "static"
        folder = own if own.is_dir() else ROOT / "web/static/default-game"
        files = (path for path in folder.rglob("*") if path.is_file())
        expected |= {f"/static/games/{name}/{path.relative_to(folder)}": path.read_bytes() for path in files}
        expected[f"/rules/{name}"] = game.title.encode()
        assert f"/static/games/{name}/view.js" in expected
    subprocess.run([sys.executable, "-c", FETCH, *expected], cwd=tmp_path / "site", check=True)
    for number, (route, content) in enumerate(expected.items()):
        assert content in (tmp_path / str(number)).read_bytes(), route


def test_the_documented_names_load_no_heavy_library():
    script = "import sys; from assistant.games import *; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert "assistant.games.zoink" in loaded.split()
    assert {"babel", "numpy", "cv2", "flask", "reportlab", "PIL", "gpiozero"}.isdisjoint(loaded.split())


def test_no_shared_code_names_a_game():
    """But for ZOOB, which is also a kind of piece, and two names in stored files."""
    words = [word for name, game in GAMES.items() for word in (name, game.title) if word != "zoob"]
    pattern = re.compile(rf"(?<![a-z])(?:{'|'.join(map(re.escape, words))})s?(?![a-z])", re.IGNORECASE)
    found = {
        (file, word.lower())
        for file in FILES
        if file.endswith((".py", ".js", ".css", ".html")) and not file.startswith("assistant/games/")
        for word in pattern.findall((ROOT / file).read_text(encoding="utf-8"))
    }
    assert found == {("assistant/storage/disputes.py", "zoos"), ("assistant/device/photo_check.py", "zoink")}
