"""The pages that people open, and the invitation that leads others to them."""

import io
import ipaddress
from collections.abc import Callable, Sequence
from itertools import groupby
from operator import itemgetter

import segno
from flask import Blueprint, Response, abort, current_app, render_template, request

from web.device_auth import DeviceAuth
from web.guards import host_name
from web.protocols import Table

Addresses = Callable[[], Sequence[str]]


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


def page_routes(table: Table, door: DeviceAuth, addresses: Addresses) -> Blueprint:
    routes = Blueprint("pages", __name__)

    @routes.get("/")
    def play() -> str:
        return render_template("play.html")

    @routes.get("/screen")
    def screen() -> str:
        return render_template("screen.html")

    @routes.get("/rules/")
    @routes.get("/rules/<game>")
    def rules(game: str = "") -> str:
        if not game:
            view = table.view(None)
            game = view["game"]["name"] if view["game"] else view["lobby"]["game"]
        rule_book = table.rules(game) or abort(404, "The umpire knows no such game.")
        sections = [(name, list(rules)) for name, rules in groupby(rule_book["rules"], itemgetter("section"))]
        return render_template("rules.html", game=game, title=rule_book["title"], sections=sections)

    @routes.get("/api/invitation.svg")
    def invitation() -> Response:
        drawing = io.BytesIO()
        code = segno.make_qr(f"{shared_address(addresses)}/?code={door.code}", error="m")
        code.save(drawing, kind="svg", omitsize=True, border=3, light="#fff")
        return Response(drawing.getvalue(), mimetype="image/svg+xml")

    @routes.get("/favicon.ico")
    def icon() -> Response:
        return current_app.send_static_file("icon.svg")

    return routes
