"""Adds to each mat of ZOOB pieces how many of them are snapped together."""

from collections.abc import Mapping
from dataclasses import replace

from vision.mats import MatPose
from vision.pieces.joints import count_joints, may_be_joined
from vision.sightings import MatSighting, Sighting
from vision.watching.scene import Scene


class JointCounter:
    """Looks at a mat only when its pieces were read anew."""

    def __init__(self) -> None:
        self._counted: dict[str, MatSighting] = {}

    def follow(self, scene: Scene, sighting: Sighting, poses: Mapping[str, MatPose]) -> Sighting:
        mats = sighting.of(MatSighting)
        for name, mat in mats.items():
            if mat.sure and name in poses:
                if name not in self._counted or self._counted[name].pieces != mat.pieces:
                    joints = count_joints(scene.large, poses[name], mat.pieces) if may_be_joined(mat.pieces) else 0
                    self._counted[name] = replace(mat, joints=joints)
                mats[name] = self._counted[name]
        return sighting.with_regions(mats)
