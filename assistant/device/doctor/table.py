"""Checks of what faces the table: the camera, its picture and the panel."""

from collections.abc import Callable
from contextlib import closing
from typing import TypeAlias

import cv2
import numpy as np

from assistant.device.camera_choice import open_source
from assistant.device.doctor.results import CheckResult, Status
from assistant.panel import NoPins, Panel, PanelTrouble
from firmware_cfg import CameraSettings
from i18n import joined, sentences_of, tr
from vision.advice import NO_MATS, OUT_OF_FOCUS, TOO_DARK, advise, spoken
from vision.camera_loop import CameraLoop
from vision.cameras.pi import model_warnings, pi_camera_model
from vision.frames import CameraTrouble, Picture
from vision.mats import find_mats_either_way
from vision.trouble import Trouble
from vision.watcher import Watcher

PictureSource: TypeAlias = Callable[[], Picture | None]
"""Gives a large picture of the table, or None if the camera is switched off. May raise CameraTrouble."""

SETTLING_FRAMES = 10
"""About a second, for a USB camera to find its exposure."""


def capture_once(settings: CameraSettings, source: str) -> Picture | None:
    """Open the camera for one picture."""
    try:
        camera = open_source(source, settings)
    except ValueError as error:
        raise CameraTrouble(str(error)) from error
    if camera is None:
        return None
    with closing(camera):
        for _ in range(SETTLING_FRAMES):
            camera.capture()
        return camera.capture().large().copy()


def live_picture(loop: CameraLoop, watcher: Watcher) -> Picture | None:
    """The picture of a camera that is at work."""
    jpeg = None if loop.trouble else watcher.plain_jpeg()
    if jpeg is None:
        raise CameraTrouble(loop.trouble or tr("The camera has sent no picture yet."))
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


def check_camera(get_picture: PictureSource, *, expected: bool) -> list[CheckResult]:
    """A Pi is built to have a camera. On another computer, playing without one is normal."""
    unchecked = [CheckResult(check, "skipped", tr("There is no picture.")) for check in ("focus", "mats", "view")]
    try:
        picture = get_picture()
    except CameraTrouble as trouble:
        status: Status = "failed" if expected else "warning"
        return [CheckResult("camera", status, tr("The camera gives no picture."), str(trouble)), *unchecked]
    if picture is None:
        return [
            CheckResult("camera", "skipped", tr("The camera is switched off: moves are entered by hand.")),
            *unchecked,
        ]
    height, width = picture.shape[:2]
    advice = advise(picture)
    return [
        _check_model(tr("It gives pictures of {width} by {height} pixels.", width=str(width), height=str(height))),
        _check_focus(advice),
        _check_mats(picture),
        _check_view([each for each in advice if each not in {OUT_OF_FOCUS, NO_MATS}]),
    ]


def check_panel(panel: Panel | PanelTrouble | None) -> CheckResult:
    if isinstance(panel, Panel):
        return CheckResult("panel", "ok", tr("Its pins work through {driver}.", driver=panel.driver))
    if panel is None or isinstance(panel, NoPins):
        return CheckResult("panel", "skipped", str(panel or tr("There is no panel.")))
    return CheckResult("panel", "failed", tr("The panel's pins cannot be used."), str(panel))


def _check_model(detail: str) -> CheckResult:
    for warning in model_warnings(pi_camera_model() or ""):
        return CheckResult("camera", "warning", *_fault_and_remedy(warning))
    return CheckResult("camera", "ok", detail)


def _check_focus(advice: tuple[str, ...]) -> CheckResult:
    if OUT_OF_FOCUS in advice:
        return CheckResult("focus", "failed", *_fault_and_remedy(OUT_OF_FOCUS))
    if TOO_DARK in advice or Trouble.BLACK.advice in advice:
        return CheckResult("focus", "skipped", tr("It is too dark to tell."))
    return CheckResult("focus", "ok", tr("The picture is sharp."))


def _check_mats(picture: Picture) -> CheckResult:
    """Only a warning, since not every game uses mats."""
    if mats := sorted(find_mats_either_way(picture)[1]):
        return CheckResult("mats", "ok", tr("In view: {mats}.", mats=spoken(mats)))
    return CheckResult("mats", "warning", *_fault_and_remedy(NO_MATS))


def _check_view(advice: list[str]) -> CheckResult:
    if not advice:
        return CheckResult("view", "ok", tr("Framing and light are good."))
    faults, remedies = zip(*map(_fault_and_remedy, advice), strict=True)
    return CheckResult("view", "failed", joined(*faults), joined(*remedies))


def _fault_and_remedy(advice: str) -> tuple[str, str]:
    """Advice names the fault in its first sentence."""
    fault, *remedy = sentences_of(advice)
    return fault, joined(*remedy)
