"""The pages of the game itself: a phone's, the table screen's and the rules."""

from itertools import groupby
from operator import itemgetter

from flask import Blueprint, Response, abort, current_app, render_template

from i18n import tr
from web.protocols import Table


def page_routes(table: Table) -> Blueprint:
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
        rule_book = table.rules(game) or abort(404, tr("The umpire knows no such game."))
        sections = [(name, list(rules)) for name, rules in groupby(rule_book["rules"], itemgetter("section"))]
        return render_template("rules.html", game=game, title=rule_book["title"], sections=sections)

    @routes.get("/favicon.ico")
    def icon() -> Response:
        return current_app.send_static_file("icon.svg")

    return routes
