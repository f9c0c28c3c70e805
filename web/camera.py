"""The camera page: what the umpire sees, and what would help it."""

from base64 import b64encode

from flask import Blueprint, Response, abort, render_template

from i18n import tr
from web.protocols import CameraFeed


def camera_routes(camera: CameraFeed | None) -> Blueprint:
    routes = Blueprint("camera", __name__)

    @routes.get("/camera")
    def page() -> str:
        return render_template("camera.html", has_camera=camera is not None)

    @routes.get("/api/camera/picture")
    def picture() -> Response:
        jpeg = camera.annotated_jpeg() if camera else None
        return Response(jpeg, mimetype="image/jpeg") if jpeg else Response(status=204)

    @routes.get("/api/camera/mats/<name>")
    def mat(name: str) -> dict[str, object]:
        """In one reply, so that the names always belong to the picture."""
        portrait = (camera.portrait(name) if camera else None) or abort(
            404, tr("I have not had a clear look at that mat.")
        )
        pieces = zip(portrait.pieces, portrait.places, strict=True)
        return {
            "picture": f"data:image/jpeg;base64,{b64encode(portrait.jpeg).decode()}",
            "pieces": [{"color": color, "x": x, "y": y, "place": place} for (color, x, y), place in pieces],
            "extent_mm": portrait.extent_mm,
        }

    @routes.get("/api/camera/advice")
    def advice() -> dict[str, list[str]]:
        return {"advice": list(camera.advice()) if camera else []}

    return routes
