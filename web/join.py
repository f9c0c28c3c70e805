"""The routes by which a device joins and shows that it is in the room, and the invitation that leads others here."""

import io
import ipaddress
from collections.abc import Callable, Sequence
from typing import Annotated, Any

import msgspec
import segno
from flask import Blueprint, Response, abort, g, render_template, request

from i18n import tr
from web.device_auth import DeviceAuth
from web.guards import host_name
from web.inputs import json_form
from web.proofs import DIE_FACES, DieCode, JoinRequests
from web.rates import RateLimiter

Addresses = Callable[[], Sequence[str]]
Json = dict[str, Any]

ASKS_AT_ONCE = 3
ASKS_AN_HOUR = 2
"""From one address, not counting those that get a yes, so that nobody can keep interrupting a game."""


class _Code(msgspec.Struct):
    code: str = ""


class _Faces(msgspec.Struct):
    faces: list[int]


class _Name(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(max_length=24)]


class _Ticket(msgspec.Struct):
    ticket: str


class _Answer(msgspec.Struct):
    id: str
    number: int | None


def shared_address(addresses: Addresses) -> str:
    """Where another phone finds this table. A numeric address works on every phone, and names do not."""
    own = request.host_url.rstrip("/")
    return own if _is_shareable(host_name()) else next(iter(addresses()), own)


def _is_shareable(name: str) -> bool:
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        return False
    return not (address.is_loopback or address.is_unspecified)


def join_routes(
    auth: DeviceAuth,
    die: DieCode | None,
    requests: JoinRequests,
    addresses: Addresses,
    clean_name: Callable[[str], str],
) -> Blueprint:
    routes = Blueprint("join", __name__)
    routes.app_context_processor(lambda: {"die_faces": DIE_FACES if die else 0})
    _add_asking(routes, auth, requests, clean_name)

    @routes.get("/join")
    def page() -> str:
        return render_template("join.html")

    @routes.post("/api/join")
    def join() -> Json:
        auth.join(json_form(_Code).code)
        return {"ok": True, "code": auth.code.text() if g.in_room else None}

    @routes.post("/api/join/die")
    def by_die() -> Json:
        faces = json_form(_Faces).faces
        with auth.guessing():
            if not (die and die.redeem(faces)):
                abort(403, tr("That is not what the die shows. If it has stopped blinking, hold confirm again."))
        auth.admit()
        return {}

    @routes.get("/api/invitation.svg")
    def invitation() -> Response:
        drawing = io.BytesIO()
        code = segno.make_qr(f"{shared_address(addresses)}/?code={auth.code.text()}", error="m")
        code.save(drawing, kind="svg", omitsize=True, border=3, light="#fff")
        return Response(drawing.getvalue(), mimetype="image/svg+xml")

    @routes.post("/api/join/new-code")
    def change_code() -> Json:
        try:
            auth.code.change()
        except OSError as error:
            abort(
                409, tr("The new code could not be saved, so the old one stays: {reason}.", reason=str(error.strerror))
            )
        requests.clear()
        auth.admit()
        return {}

    return routes


def _add_asking(routes: Blueprint, auth: DeviceAuth, requests: JoinRequests, clean_name: Callable[[str], str]) -> None:
    asks = RateLimiter(ASKS_AT_ONCE, ASKS_AN_HOUR / 3600)

    @routes.post("/api/join/ask")
    def ask() -> Json:
        name = clean_name(json_form(_Name).name) or abort(400, tr("Type your name, so that the players know who asks."))
        address = request.remote_addr or ""
        if not asks.take(address):
            abort(429, tr("This phone has asked too often. Use the join code."))
        asked = requests.open(address, name) or abort(429, tr("Others are asking just now. Try again in two minutes."))
        return {"ticket": asked.ticket, "number": asked.number}

    @routes.post("/api/join/wait")
    def await_answer() -> Json:
        asked = requests.find(json_form(_Ticket).ticket) or abort(410, tr("Nobody answered."))
        if asked.answer is False:
            abort(403, tr("A player said no."))
        if asked.answer:
            asks.give_back(request.remote_addr or "")
            auth.admit()
        return {"admitted": bool(asked.answer)}

    @routes.post("/api/join/answer")
    def answer() -> Json:
        form = json_form(_Answer)
        try:
            requests.answer(form.id, form.number)
        except LookupError as refusal:
            abort(409, str(refusal))
        return {}
