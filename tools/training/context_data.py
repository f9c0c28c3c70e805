"""Makes the context network's examples: python -m tools.training.context_data SCENES.

They are what the other two networks say of each detection. Neither may have trained on these scenes, or the context
network learns to trust them too much.
"""

from collections.abc import Iterator
from pathlib import Path

import click
import cv2
import numpy as np

from tools.training.camera import CameraEffects
from tools.training.closeup_data import TRUTH, truths, unlisted
from tools.training.covers import Covers
from tools.training.scenes import CORNER
from tools.training.tracer import Array
from vision.pieces import MatReader, features, layout
from vision.pieces.decoding import MOST_CLOSE_UPS
from vision.pieces.peaks import ON_MAT_MM, on_mat, outside_mm, sigmoid, softmax
from vision.pieces.scan import Scan
from vision.pieces.view import paper_color

FOLDER = "context-data"
DIM_SHARE, SHADOWED_SHARE, AGAIN_SHARE = 0.22, 0.06, 0.2
LEAST_DOUBT = 0.012
"""The detector's own doubt from which a detection gets a close-up here. The reader takes fewer."""
EXAMPLE = np.dtype(
    [
        ("scene", "i2"),
        ("features", "f2", features.WIDTH),
        *TRUTH,
        ("on_mat", "f2"),
        ("shown", "?", len(layout.PAINTS)),  # the colors of all pieces in the scene
        ("unfound", "i1"),  # how many of those on the mat have no detection
    ]
)


def _doubtful(scan: Scan, rows: Array) -> list[int]:
    logits, zoobs = rows[:, features.FIRST], rows[:, features.CHANNEL.start] == 0
    named = np.where(zoobs, 1, softmax(logits[:, layout.ALONE]).max(axis=1))
    single = sigmoid(1.35 * rows[:, features.PEAK.start]) * sigmoid(0.4 - logits[:, layout.ABOVE.start])
    doubts = (1 - single * named) * (on_mat(scan.peaks) > 0)
    return [at for at in np.argsort(-doubts)[:MOST_CLOSE_UPS].tolist() if doubts[at] > LEAST_DOUBT]


def _on_mat(spots: Array) -> int:
    return int((spots["count"] * (outside_mm(spots["rest"] / layout.PX_PER_MM + CORNER) < ON_MAT_MM)).sum())


def _examples(number: int, scene: Array, reader: MatReader, scan: Scan) -> Iterator[tuple[object, ...]]:
    spots, rows = scene["spots"], scan.features()
    pieces = (np.arange(layout.LEVELS) < spots["count"][:, None]) & (spots["forms"] != layout.FORMS.index("stranger"))
    shown = np.isin(np.arange(len(layout.PAINTS)), spots["paints"][pieces])
    rows = features.with_close_ups(rows, reader.close_ups(scan, _doubtful(scan, rows)))
    known = list(truths(scan.peaks, scene))
    unfound = _on_mat(spots) - sum(_on_mat(spot) for spot, _ in known if spot is not None)
    for share, row, (_, truth) in zip(on_mat(scan.peaks), rows, known, strict=True):
        yield number, row, *truth, share, shown, max(unfound, 0)


@click.command(help=__doc__)
@click.argument("scenes", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(scenes: Path) -> None:
    cv2.setNumThreads(1)
    random, reader = np.random.default_rng(), MatReader()
    camera, covers = CameraEffects(random, DIM_SHARE), Covers(random, 40)
    for path, file in unlisted(scenes, FOLDER):
        rows = []
        for number, scene in enumerate(np.load(path)):
            lit = covers.shadow(scene["picture"]) if random.random() < SHADOWED_SHARE else scene["picture"]
            view, _ = camera.photograph(lit, paper_color(scene["picture"]))
            scan = reader.scan(view, looks=1 + (random.random() < AGAIN_SHARE))
            rows += list(_examples(number, scene, reader, scan)) if scan.peaks else []
        np.save(file, np.array(rows, EXAMPLE))
        click.echo(f"{path.stem}: {len(rows)} detections")


if __name__ == "__main__":
    main()
