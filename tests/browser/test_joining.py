"""New phones come in, with the real program and its panel on mock pins."""

from playwright.sync_api import expect

from assistant import app
from assistant.panel import MockPanel, presses
from tests.assistant.test_app import eventually
from tests.browser.phones import HOST
from tests.browser.tables import sit


def test_the_first_phone_comes_in_by_the_panel_and_lets_in_the_second(phone, tmp_path, monkeypatch):
    monkeypatch.setattr(presses, "JOIN_HOLD_S", 0.2)
    with app.running(tmp_path, host="127.0.0.1", port=0, camera=None, panel=MockPanel) as umpire:
        url, panel = f"http://{HOST}:{umpire.port}", umpire.panel
        ana = phone(url)
        sit(ana, "Ana")
        assert umpire.referee_thread.send("ben", {"do": "sit", "name": "Ben"}) is None
        ana.get_by_role("main").get_by_role("link", name="I am at the table").click()
        blinked = []
        monkeypatch.setattr("assistant.panel.panel.blinked_pips", lambda faces, _: blinked.append(faces) or frozenset())
        panel.push("confirm")
        eventually(lambda: blinked)
        panel.release("confirm")
        for face in blinked[0]:
            ana.get_by_role("button", name=f"Face {face}").click()
        expect(ana.get_by_role("main").get_by_text(umpire.code)).to_be_visible()
        assert umpire.referee_thread.current.phase == "lobby"

        gran = phone(f"{url}/camera")
        gran.get_by_label("Who is asking?").fill("<b>Gran</b>")
        gran.get_by_role("button", name="Ask to come in").click()
        number = gran.get_by_role("status").locator("b").inner_text()
        expect(ana.locator("#asking")).to_contain_text("<b>Gran</b> asks to come in")
        ana.get_by_label("Its number").fill(number)
        ana.get_by_role("button", name="Let it in").click()
        expect(gran.get_by_role("heading", level=1)).to_have_text("What the umpire sees")
        expect(ana.locator("#asking")).to_be_empty()

        gran.goto(f"{url}/history")
        (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8" * 100_000)
        gran.get_by_label("Add a game").set_input_files(tmp_path / "photo.jpg")
        expect(gran.locator("#toast")).to_contain_text("That file")
        with (tmp_path / "film.mp4").open("wb") as film:
            film.truncate(5 * 10**9)
        gran.get_by_label("Add a game").set_input_files(tmp_path / "film.mp4")
        expect(gran.locator("#toast")).to_contain_text("That file is larger than")
