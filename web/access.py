"""Who may use which route: the one table, and the one check against it. docs/manual/access.md explains the levels."""

from enum import IntEnum
from urllib.parse import quote

from flask import abort, g, redirect, request
from werkzeug.exceptions import Forbidden, Unauthorized
from werkzeug.wrappers import Response

from i18n import tr
from web.device_auth import DeviceAuth
from web.inputs import sent_pin, wants_page


class Level(IntEnum):
    """What a request has shown. Each level includes those before it."""

    ANYONE = 0
    JOINED = 1
    """The device has a cookie, which anyone gets between games."""
    IN_ROOM = 2
    """The device has given one of the proofs in `web.proofs`, or the PIN."""
    OWNER = 3
    """This very request carries the PIN, so no phone is left logged in."""


ROUTES = {
    Level.ANYONE: """
        static game_file pages.icon pages.rules api.health language.choose
        join.page join.join join.by_die join.ask join.await_answer
    """,
    Level.JOINED: """
        pages.play pages.screen
        api.view api.events api.command api.choose_voice api.hint api.box_picture
        history.overview history.gallery history.page history.outline history.step
        demo.page demo.snapshot demo.picture demo.act
    """,
    Level.IN_ROOM: """
        camera.page camera.picture camera.mat camera.advice api.photo
        check.page check.photo check.verdict check.report
        join.invitation join.answer
        transfer.upload transfer.export
        players.page players.overview players.change
        backups.page backups.progress
        teach.page teach.overview teach.open_draft teach.photo teach.camera teach.import_box teach.export
        teach.draft_page teach.draft teach.edit teach.picture teach.bring_back
        print.page print.offer print.previews print.pdf
        device.page device.wiring_picture device.status device.checks
        device.light device.press device.release device.choose_pin
    """,
    Level.OWNER: """
        join.change_code
        backups.ready backups.download backups.restore backups.delete
        teach.remove
        device.choose_camera device.join_wifi device.shut_down device.support_bundle
    """,
}
"""Flask's endpoint names. A route that is missing here is refused to everyone."""
_LEVELS = {endpoint: level for level, endpoints in ROUTES.items() for endpoint in endpoints.split()}


class ProofNeeded(Forbidden):
    """The refusal of a device that has joined, but has not shown that it is in the room."""

    description = tr("That is for phones at the table: scan its QR code, or choose “I am at the table” in the menu.")


def needed_level(endpoint: str, demo: bool = False) -> Level | None:
    """None for a route that nobody may use. The demo's camera sees no room, only the virtual table."""
    level = _LEVELS.get(endpoint)
    return Level.JOINED if demo and level and endpoint.startswith("camera.") else level


def enforce(auth: DeviceAuth) -> Response | None:
    """Abort unless the current request reaches its route's level. Opening a page joins, where that is allowed."""
    if request.endpoint is None:
        return None
    needed = needed_level(request.endpoint, auth.demo)
    if needed is None:
        abort(403, "This route has no access level, so nobody may use it.")
    if needed is Level.ANYONE:
        return None
    if wants_page():
        auth.join(request.args.get("code", ""))
        if "code" in request.args:
            return redirect("/" + quote(request.path.lstrip("/")), 303)
    if g.device is None:
        raise Unauthorized(tr("This device has not joined the table."))
    if needed >= Level.IN_ROOM and not g.in_room:
        raise ProofNeeded
    if needed is Level.OWNER:
        auth.check_pin(sent_pin())
    return None
