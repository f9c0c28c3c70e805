"""Reads the pieces on a mat, looking again for as long as that may help."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from vision.frames import Picture
from vision.mats import MatPose
from vision.mats.geometry import HEIGHT_MM, WIDTH_MM
from vision.pieces import framing, quality
from vision.pieces.briefing import brief
from vision.pieces.clues import with_close_ups
from vision.pieces.context import ContextNetwork
from vision.pieces.decoding import MOST_PEAKS, Answers
from vision.pieces.evidence import MatEvidence, Trouble
from vision.pieces.judging import POOR_NOISE, confidence, is_plain, judge
from vision.pieces.layout import PAINTS
from vision.pieces.network import CloseUpNetwork, DetectorNetwork, Floats
from vision.pieces.odds import Odds
from vision.pieces.view import LitView, rectify
from vision.sightings import COLORS, MatSighting, PieceKind

LOOKS = ((1, 1), (-1, -1), (-1, 1), (1, -1))
"""Each is a way to mirror the view, across and down. The network errs differently on each."""
USUAL_LOOKS = 2
"""More help in a noisy picture, where one look can miss a piece without a doubt."""
HOPELESS = 0.4
"""From below this confidence, another look made 3 of 186 held-out mats sure."""
COVER_MM2 = 120.0
"""A fingertip."""
PLAIN_COVER_MM2 = 1500.0
HEAP_MM2 = 250.0
UNEXPLAINED_MM2 = 100.0
"""Half of a small pyramid."""
MIN_PX_PER_MM = 0.7
MIN_PAPER = 25
MAX_BLUR_MM = 1.6
MAX_NOISE = 0.11
"""These four are where the training pictures end; past them the network's scores mean nothing."""
OUT_OF_VIEW_MM = 3.0
"""This much of the field's rim may be cut off, since no piece fits there unseen."""


def _picture_trouble(evidence: MatEvidence) -> str:
    if max(evidence.paper) < MIN_PAPER or evidence.noise > MAX_NOISE:
        return Trouble.DARK
    return Trouble.BLURRED if evidence.blur_mm > MAX_BLUR_MM else ""


def _framing_trouble(picture: Picture, pose: MatPose) -> str:
    corners = pose.outline(-OUT_OF_VIEW_MM)
    if (corners < 0).any() or (corners > picture.shape[1::-1]).any():
        return Trouble.OUT_OF_VIEW
    if pose.twice:
        return Trouble.TWICE
    if (picture[::24, ::24] == picture[::24, ::24, :1]).all():
        return Trouble.COLORLESS
    return Trouble.FAR if pose.px_per_mm < MIN_PX_PER_MM else ""


class MatReader:
    """For one thread at a time."""

    def __init__(self, weights: Path | None = None) -> None:
        """`weights` is a folder with networks to try in place of the package's."""
        self._network, self._close_up_network = DetectorNetwork(weights), CloseUpNetwork(weights)
        self._context_network = ContextNetwork(weights)

    def read(self, picture: Picture, pose: MatPose, kind: PieceKind, colors: Collection[str] = ()) -> MatSighting:
        return judge(self.examine(picture, pose, kind, colors), colors)

    def examine(
        self,
        picture: Picture,
        pose: MatPose,
        kind: PieceKind,
        colors: Collection[str] = (),
        enough: Callable[[MatEvidence], bool] | None = None,
    ) -> MatEvidence:
        """The evidence on one mat. The colors in play, and `enough`, only tell when another look is needed."""
        evidence = self.examine_view(rectify(picture, pose.homography, pose.px_per_mm), kind, colors, enough)
        if trouble := _framing_trouble(picture, pose):
            # What lies beyond the picture's edge is filled in with streaks, which look like a sleeve.
            return replace(evidence, trouble=trouble, covered=evidence.covered and trouble != Trouble.OUT_OF_VIEW)
        return evidence

    def examine_view(
        self,
        view: Picture,
        kind: PieceKind,
        colors: Collection[str] = (),
        enough: Callable[[MatEvidence], bool] | None = None,
    ) -> MatEvidence:
        lit = LitView(view)
        blur_mm, glare = quality.blur_and_glare(lit.gray)
        blue, green, red = lit.paper.tolist()
        bare = MatEvidence(kind=kind, paper=(blue, green, red), glare=glare, blur_mm=blur_mm, noise=lit.noise)
        bare = replace(bare, trouble=_picture_trouble(bare))
        looks: list[Floats] = []
        noisy = bare.noise > POOR_NOISE
        for across, down in LOOKS if noisy else LOOKS[:USUAL_LOOKS]:
            looks.append(self._look(lit.balanced, across, down))
            answers = Answers(looks, lit)
            evidence = _surveyed(bare, answers)
            spoiled = bare.trouble or evidence.cover * WIDTH_MM * HEIGHT_MM > PLAIN_COVER_MM2
            evidence = self.weigh(evidence, answers, colors, closely=not spoiled)
            if spoiled or (not noisy and is_plain(evidence, colors)):
                break
            if confidence(evidence, colors) < HOPELESS or (not noisy and enough and enough(evidence)):
                break
        return evidence

    def answers(self, view: Picture, looks: int = len(LOOKS)) -> Answers:
        """The first network's bare answers to any picture of the view's size, for measuring and training."""
        lit = LitView(view)
        return Answers([self._look(lit.balanced, *look) for look in LOOKS[:looks]], lit)

    def weigh(
        self, bare: MatEvidence, answers: Answers, colors: Collection[str] = (), *, closely: bool = True
    ) -> MatEvidence:
        """Adds the peaks as the third network weighs them; if `closely`, with close-ups of those that it doubts."""
        kind = bare.kind
        if not answers.peaks:
            return answers.evidence(bare, None)
        # A taught color may look like any, so with one in play the list says nothing.
        listed = kind == "pyramid" and colors and set(colors) <= set(COLORS[kind])
        out_of_play = np.array([bool(listed) and paint not in colors for paint in PAINTS], np.float32)
        clues, channels = answers.clues(), np.array([peak.channel for peak in answers.peaks])

        def weighed(rows: Floats) -> Odds:
            return Odds(self._context_network.weigh(brief(rows, out_of_play), channels == 0), channels, kind)

        odds = weighed(clues)
        in_play = np.array([color in colors or not colors for color in COLORS[kind]], np.float32)
        if closely and (doubts := answers.doubts(odds, in_play)):
            odds = weighed(with_close_ups(clues, self.close_ups(answers, doubts)))
        return answers.evidence(bare, odds)

    def close_ups(self, answers: Answers, doubts: Sequence[int]) -> dict[int, Floats]:
        """The second network's answers for these of the peaks; from the second look on, the mean of mirror images."""
        if not doubts:
            return {}
        ways = (False, True)[: 1 + answers.again]
        pictures = [
            framing.close_up(answers.view, answers.peaks, at, answers.ups[at], mirrored=mirrored)
            for at in doubts
            for mirrored in ways
        ]
        told = self._close_up_network.look(pictures).reshape(len(doubts), len(ways), -1).mean(axis=1)
        return dict(zip(doubts, told, strict=True))

    def _look(self, pixels: Floats, across: int, down: int) -> Floats:
        return self._network.look(pixels, across, down)


def _surveyed(bare: MatEvidence, answers: Answers) -> MatEvidence:
    cover_mm2, trouble = answers.area_mm2("cover"), bare.trouble
    covered = not trouble and cover_mm2 > COVER_MM2
    # Players who are told of a hand only wait, and a deep shadow can look like one. An arm crosses the rim.
    if covered and cover_mm2 <= PLAIN_COVER_MM2 and answers.area_mm2("cover", around=True) < COVER_MM2:
        covered, trouble = False, Trouble.PATCH
    if not trouble and (answers.area_mm2("heap") > HEAP_MM2 or len(answers.peaks) == MOST_PEAKS):
        trouble = Trouble.PILED
    if not trouble and answers.unexplained_mm2() > UNEXPLAINED_MM2:
        trouble = Trouble.STRANGER
    return replace(bare, cover=cover_mm2 / (WIDTH_MM * HEIGHT_MM), covered=covered, trouble=trouble)
