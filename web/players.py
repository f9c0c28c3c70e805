"""The page on which profiles are renamed, merged and removed."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Protocol

from flask import Blueprint, render_template
from msgspec import Meta, Struct

from web.inputs import json_form, refuse_with

_Word = Annotated[str, Meta(max_length=200)]


class ProfileService(Protocol):
    """What the page needs. Its methods refuse with a ValueError in plain words."""

    def players(self) -> Sequence[Mapping[str, Any]]: ...
    def edit(self, name: str, new_name: str, picture: str, /) -> None: ...
    def merge(self, name: str, into: str, /) -> None: ...
    def split(self, former_name: str, /) -> None: ...
    def remove(self, name: str, /) -> None: ...


class _Player(Struct):
    name: _Word


class _Edit(_Player):
    new_name: _Word
    picture: _Word


class _Merge(_Player):
    into: _Word


def player_pages(profiles: ProfileService) -> Blueprint:
    routes = Blueprint("players", __name__)
    refuse_with(routes, ValueError, 400)

    @routes.get("/players")
    def page() -> str:
        return render_template("players.html")

    @routes.get("/api/players")
    def overview() -> dict[str, Any]:
        return {"players": profiles.players()}

    @routes.post("/api/players/<any(edit, merge, split, remove):action>")
    def change(action: str) -> dict[str, Any]:
        if action == "edit":
            edit = json_form(_Edit)
            profiles.edit(edit.name, edit.new_name, edit.picture)
        elif action == "merge":
            merge = json_form(_Merge)
            profiles.merge(merge.name, merge.into)
        else:
            (profiles.split if action == "split" else profiles.remove)(json_form(_Player).name)
        return overview()

    return routes
