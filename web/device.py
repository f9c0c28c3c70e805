"""The device page: the doctor, the panel's test, and what the owner alone may do."""

import io
from typing import Annotated, Any, Protocol

import msgspec
from flask import Blueprint, Response, render_template, send_file

from i18n import tr
from web.inputs import json_form, refuse_with

MAX_ADDRESS_LENGTH = 1000


class Device(Protocol):
    """The computer that runs Umpire. Its methods refuse in plain words, with PermissionError, ValueError or OSError."""

    def wiring_picture(self) -> str: ...
    def status(self) -> dict[str, Any]: ...
    def checks(self) -> dict[str, Any]: ...
    def support_bundle(self) -> bytes: ...
    def light(self, lamp: str | None) -> None: ...
    def wait_for_press(self) -> str | None: ...
    def release_panel(self) -> None: ...
    def choose_pin(self, pin: str) -> None: ...
    def choose_camera(self, source: str) -> None: ...
    def join_wifi(self, name: str, password: str) -> None: ...
    def shut_down(self) -> None: ...


class _NewPin(msgspec.Struct):
    pin: str


class _Network(msgspec.Struct):
    name: str
    password: str


class _Camera(msgspec.Struct):
    source: Annotated[str, msgspec.Meta(max_length=MAX_ADDRESS_LENGTH)]


class _Lamp(msgspec.Struct):
    lamp: str | None


def device_pages(device: Device) -> Blueprint:
    routes = Blueprint("device", __name__)
    refuse_with(routes, PermissionError, 403)
    refuse_with(routes, ValueError, 400)
    refuse_with(routes, OSError, 409, lambda reason: tr("The device could not do that: {reason}", reason=reason))
    _add_reading(routes, device)
    _add_panel_test(routes, device)
    _add_owner(routes, device)
    return routes


def _add_reading(routes: Blueprint, device: Device) -> None:
    @routes.get("/device")
    def page() -> str:
        return render_template("device.html")

    @routes.get("/device/wiring.svg")
    def wiring_picture() -> Response:
        svg = device.wiring_picture()
        return send_file(io.BytesIO(svg.encode()), as_attachment=True, download_name="umpire-wiring.svg")

    @routes.get("/api/device")
    def status() -> dict[str, Any]:
        return device.status()

    @routes.get("/api/device/checks")
    def checks() -> dict[str, Any]:
        return device.checks()


def _add_panel_test(routes: Blueprint, device: Device) -> None:
    @routes.post("/api/device/panel/light")
    def light() -> dict[str, Any]:
        device.light(json_form(_Lamp).lamp)
        return {}

    @routes.post("/api/device/panel/press")
    def press() -> dict[str, Any]:
        return {"button": device.wait_for_press()}

    @routes.post("/api/device/panel/release")
    def release() -> dict[str, Any]:
        device.release_panel()
        return {}


def _add_owner(routes: Blueprint, device: Device) -> None:
    @routes.post("/api/device/pin")
    def choose_pin() -> dict[str, Any]:
        device.choose_pin(json_form(_NewPin).pin)
        return {}

    @routes.post("/api/device/camera")
    def choose_camera() -> dict[str, Any]:
        device.choose_camera(json_form(_Camera).source)
        return {}

    @routes.post("/api/device/wifi")
    def join_wifi() -> dict[str, Any]:
        network = json_form(_Network)
        device.join_wifi(network.name, network.password)
        return {}

    @routes.post("/api/device/shutdown")
    def shut_down() -> dict[str, Any]:
        device.shut_down()
        return {}

    @routes.post("/api/device/bundle")
    def support_bundle() -> Response:
        return Response(device.support_bundle(), mimetype="application/zip")
