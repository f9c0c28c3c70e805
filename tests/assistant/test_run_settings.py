import click
import pytest

from assistant.cli import run
from assistant.panel import PanelTrouble


def test_a_mistake_in_the_settings_stops_a_terminal_but_not_the_service(tmp_path, monkeypatch):
    settings = tmp_path / "hardware.toml"
    settings.write_text("version = 1\n[pannel]\n")
    monkeypatch.setenv("UMPIRE_HARDWARE", str(settings))
    with pytest.raises(click.ClickException, match="pannel"):
        run._hardware(None, tmp_path)
    monkeypatch.setenv("UMPIRE_APPLIANCE", "1")
    camera, panel, _ = run._hardware(None, tmp_path)
    camera.close()
    with pytest.raises(PanelTrouble, match="pannel"):
        panel(print)
