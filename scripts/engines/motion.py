"""Where a clip puts its joints, and how far two such motions differ in the way that --tolerance is defined."""

import math
from collections.abc import Sequence

Vector = Sequence[float]
Transform = Sequence[Vector]  # The X, Y and Z axes and the origin, in glTF's axes and in metres.
Pose = dict[str, Transform]  # In world space, by joint.
Motion = list[Pose]  # By frame.

PROBES = [(0.0, 0.0, 0.0), (0.1, 0.0, 0.0), (0.0, 0.1, 0.0), (0.0, 0.0, 0.1)]


def turned(transform: Transform, direction: Vector) -> Vector:
    return [sum(axis[part] * length for axis, length in zip(transform, direction)) for part in range(3)]


def moved(transform: Transform, point: Vector) -> Vector:
    return [offset + origin for offset, origin in zip(turned(transform, point), transform[3])]


def largest_error_mm(wanted: Motion, found: Motion) -> float:
    """Of any joint, or any point 10 cm along one of its axes."""
    gaps = [math.dist(moved(transform, probe), moved(found_pose[joint], probe))
            for pose, found_pose in zip(wanted, found, strict=True)
            for joint, transform in pose.items() for probe in PROBES]
    return 1000 * max(gaps) if all(map(math.isfinite, gaps)) else math.inf
