"""Detects the pieces on a mat: runs the networks on whatever has changed since the last reading."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from vision.frames import Picture
from vision.mats import MatPose
from vision.mats.geometry import HEIGHT_MM, WIDTH_MM
from vision.pieces import framing, quality
from vision.pieces.changes import Changes, cell_means, in_pixels
from vision.pieces.context import context_input
from vision.pieces.deciding import COVERED, among_stacks, decide_alone, decision_on
from vision.pieces.decoding import Probabilities
from vision.pieces.evidence import MatEvidence, NetworkOutputs
from vision.pieces.faults import Fault, allow_for_infrared, mat_faults
from vision.pieces.features import with_close_ups
from vision.pieces.layout import ABOVE, CHANNELS, PAINTS, VIEW_CELLS
from vision.pieces.network import DetectorNetwork, Floats, Network
from vision.pieces.scan import MOST_PEAKS, Scan
from vision.pieces.view import LitView, rectify
from vision.sightings import COLORS, MatSighting, PieceKind
from vision.trouble import Trouble

LOOKS = ((1, 1), (-1, -1), (-1, 1), (1, -1))
"""Each is a way to mirror the view, across and down. The network errs differently on each."""
DOUBT = (0.02, 0.002)
"""From this probability of any other reading a peak is worth a close-up: at a first look, and at a thorough one."""
PLAIN = 0.85
"""From this confidence, another look hardly ever changes anything."""
CLOSE_UP_MM = 35.0
"""A close-up shows this far around its peak, so a change there makes it stale."""
COVER_MM2 = 120.0
"""A fingertip."""
PLAIN_COVER_MM2 = 1500.0
HEAP_MM2 = 250.0
UNEXPLAINED_MM2 = 100.0
"""Half of a small pyramid."""
MIN_PAPER = 25
MAX_BLUR_MM = 1.6
MAX_NOISE = 0.11
"""These three are where the training pictures end; past them the network's scores mean nothing."""


def _picture_trouble(evidence: MatEvidence) -> str:
    if max(evidence.paper) < MIN_PAPER or evidence.noise > MAX_NOISE:
        return Trouble.DARK
    return Trouble.BLURRED if evidence.blur_mm > MAX_BLUR_MM else ""


class MatReader:
    """For one thread at a time."""

    def __init__(self, weights: Path | None = None) -> None:
        """`weights` is a folder with networks to try in place of the package's."""
        self._detector = DetectorNetwork(weights)
        self._close_up, self._context = Network("close-up", weights), Network("context", weights)

    def read(self, picture: Picture, pose: MatPose, kind: PieceKind, colors: Sequence[str] = ()) -> MatSighting:
        """One mat from one picture."""
        return self.conclude(picture, pose, self.examine(picture, pose, kind, colors), colors)

    def read_all(
        self, picture: Picture, poses: Mapping[str, MatPose], kind: PieceKind, colors: Sequence[str] = ()
    ) -> dict[str, MatSighting]:
        """The mats of one picture. A plain stack on one makes hidden pyramids likelier on all."""
        looks = {name: self.examine(picture, pose, kind, colors) for name, pose in poses.items()}
        mats = {name: self.conclude(picture, poses[name], look, colors) for name, look in looks.items()}
        stacks = (seen.score * sum(seen.stacks.values()) for look in looks.values() for seen in look.detections)
        if kind == "pyramid" and max(stacks, default=0) >= PLAIN:
            return {name: among_stacks(mats[name], look, colors) for name, look in looks.items()}
        return mats

    def conclude(
        self, picture: Picture, pose: MatPose, evidence: MatEvidence, colors: Sequence[str] = ()
    ) -> MatSighting:
        """From a first look's evidence, with a more thorough look if that leaves a doubt."""
        if evidence.covered:
            return COVERED
        decision = decision_on(evidence, colors)
        if evidence.noise > quality.POOR_NOISE or (decision.sighting.sure and decision.confidence >= PLAIN):
            return decision.sighting
        return decide_alone(self.examine(picture, pose, evidence.kind, colors, thorough=True), colors)

    def examine(
        self,
        picture: Picture,
        pose: MatPose,
        kind: PieceKind,
        colors: Sequence[str] = (),
        *,
        earlier: MatEvidence | None = None,
        afresh: bool = False,
        thorough: bool = False,
    ) -> MatEvidence:
        """The evidence on one mat, with what has changed since an `earlier` reading.

        Only that is looked at, unless the look is `afresh`. A `thorough` one takes in mirror images too.
        """
        view = rectify(picture, pose.homography, pose.px_per_mm)
        outputs, faults = earlier.outputs if earlier else None, partial(mat_faults, picture, pose)
        evidence = self.examine_view(view, kind, colors, outputs, afresh=afresh, thorough=thorough, faults=faults)
        return allow_for_infrared(evidence, picture, colors)

    def examine_view(
        self,
        view: Picture,
        kind: PieceKind,
        colors: Sequence[str] = (),
        earlier: NetworkOutputs | None = None,
        *,
        afresh: bool = False,
        thorough: bool = False,
        faults: Callable[[Scan | None, PieceKind], Iterable[Fault]] = lambda *_: (),
    ) -> MatEvidence:
        lit = LitView(view)
        cells, close_ups, paper = cell_means(lit.balanced), {}, tuple(lit.paper.tolist())
        changes = Changes(earlier.cells, cells) if earlier else None
        # In a noisy picture, one look can miss a piece without a doubt.
        looks = len(LOOKS) if lit.noise > quality.POOR_NOISE else 1 + thorough
        if earlier and changes and not afresh and (windows := changes.windows()) is not None:
            logits = np.asarray(cv2.convertFp16(earlier.logits), np.float32).reshape(CHANNELS, *VIEW_CELLS)
            cells, now = earlier.cells.copy(), cells
            for box, window in windows:
                inner = (slice(b.start - w.start, b.stop - w.start) for b, w in zip(box, window, strict=True))
                logits[:, *box] = self._look(lit.balanced[in_pixels(window)], looks)[:, *inner]
                cells[box] = now[box]  # Only here, so that slow changes elsewhere add up.
        else:
            logits = self._look(lit.balanced, looks)
        scan = Scan(logits, lit, again=looks > 1)
        if earlier and changes and not afresh:
            unchanged = (peak[:3] for peak in scan.peaks if not changes.near(*peak.center, CLOSE_UP_MM))
            close_ups = {key: earlier.close_ups[key] for key in unchanged if key in earlier.close_ups}
        outputs = NetworkOutputs(cells, cv2.convertFp16(logits.reshape(CHANNELS, -1)), close_ups)
        evidence = MatEvidence(kind=kind, paper=paper, glare=lit.glare, blur_mm=lit.blur_mm, noise=lit.noise)
        # A routine look at a sure mat that has not changed can show no new fault.
        routine = afresh and not thorough and changes and not changes.near(WIDTH_MM / 2, HEIGHT_MM / 2, WIDTH_MM)
        found = faults(None if routine else scan, kind)
        evidence = _surveyed(replace(evidence, changes=changes, outputs=outputs), scan, found)
        return evidence if evidence.covered else self.describe(evidence, scan, colors)

    def scan(self, view: Picture, looks: int = len(LOOKS)) -> Scan:
        """The detector's output for any picture of the view's size, for measuring and training."""
        lit = LitView(view)
        return Scan(self._look(lit.balanced, looks), lit, again=looks > 1)

    def describe(
        self, evidence: MatEvidence, scan: Scan, colors: Sequence[str] = (), *, strangers: bool = False
    ) -> MatEvidence:
        """Adds the peaks as the context network weighs them, with close-ups of those that it doubts."""
        if not scan.peaks:
            return evidence
        kind, keys = evidence.kind, [peak[:3] for peak in scan.peaks]
        # A taught color may look like any, so with one in play the list says nothing.
        colors = colors if set(colors) <= set(COLORS[kind]) else ()
        out_of_play = np.array([kind == "pyramid" and bool(colors) and of not in colors for of in PAINTS], np.float32)
        features, close_ups = scan.features(), evidence.outputs.close_ups if evidence.outputs else {}

        def weighed() -> Probabilities:
            rows = with_close_ups(features, {at: close_ups[key] for at, key in enumerate(keys) if key in close_ups})
            given = context_input(rows[None], out_of_play[None])
            by_itself = (given.gains[..., 0] * given.sources[..., ABOVE.start]).sum(axis=(0, 1))
            return Probabilities(self._context.run(**given._asdict())[0][0, 0], by_itself, scan, kind)

        found = weighed()
        if not evidence.trouble and (
            doubts := [at for at in found.doubts(colors, DOUBT[scan.again]) if keys[at] not in close_ups]
        ):
            close_ups |= {keys[at]: logits for at, logits in self.close_ups(scan, doubts).items()}
            found = weighed()
        trouble = evidence.trouble or (Trouble.STRANGER if found.has_stranger else "")
        detections = tuple(found.detections(colors, strangers=strangers))
        return replace(evidence, detections=detections, trouble=trouble)

    def close_ups(self, scan: Scan, doubts: Sequence[int]) -> dict[int, Floats]:
        """The close-up network's logits for these of the peaks; after several looks, the mean of mirror images."""

        def logits(at: int, mirrored: bool) -> Floats:
            pixels = framing.close_up(scan.view, scan.peaks, at, scan.ups[at], mirrored=mirrored)
            return np.asarray(self._close_up.run(pixels=pixels.transpose(2, 0, 1)[None])[0][0])

        return {at: np.mean([logits(at, way) for way in (False, True)[: 1 + scan.again]], axis=0) for at in doubts}

    def _look(self, pixels: Floats, looks: int) -> Floats:
        first, *others = (self._detector.look(pixels, *way) for way in LOOKS[:looks])
        return sum(others, first) / np.float32(looks) if others else first


def _surveyed(bare: MatEvidence, scan: Scan, faults: Iterable[Fault]) -> MatEvidence:
    """A fault of the picture comes first, since it can look like a hand, a heap or anything else."""
    cover_mm2, trouble, flaw = scan.area_mm2("cover"), "", ""
    for fault in faults:
        if fault.spoils:
            trouble = fault.trouble
            break
        flaw = flaw or fault.trouble
    trouble = trouble or _picture_trouble(bare)
    covered = not trouble and cover_mm2 > COVER_MM2
    # Players who are told of a hand only wait, and a deep shadow can look like one. An arm crosses the rim.
    if covered and cover_mm2 <= PLAIN_COVER_MM2 and scan.area_mm2("cover", around=True) < COVER_MM2:
        covered, trouble = False, flaw or Trouble.PATCH
    if not trouble and (scan.area_mm2("heap") > HEAP_MM2 or len(scan.peaks) == MOST_PEAKS):
        trouble = Trouble.PILED
    if not trouble and scan.unexplained_mm2() > UNEXPLAINED_MM2:
        trouble = flaw or Trouble.STRANGER
    return replace(bare, cover=cover_mm2 / (WIDTH_MM * HEIGHT_MM), covered=covered, trouble=trouble, flaw=flaw)
