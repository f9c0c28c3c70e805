"""The camera page: what the umpire sees, and what would help it."""

from flask import Blueprint, Response, render_template

from web.protocols import Camera


def camera_routes(camera: Camera | None) -> Blueprint:
    routes = Blueprint("camera", __name__)

    @routes.get("/camera")
    def page() -> str:
        return render_template("camera.html", has_camera=camera is not None)

    @routes.get("/api/camera/picture")
    def picture() -> Response:
        jpeg = camera.annotated_jpeg() if camera else None
        return Response(jpeg, mimetype="image/jpeg") if jpeg else Response(status=204)

    @routes.get("/api/camera/advice")
    def advice() -> dict[str, list[str]]:
        return {"advice": list(camera.advice()) if camera else []}

    return routes
