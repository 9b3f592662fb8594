"""What is timed. A new case is one function and one row of CASES."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .rig import humanoid_glb

PLANTED_CLIP = """\
import math

BONES = "Hips Spine Chest Neck Head UpperArmL LowerArmL HandL UpperArmR LowerArmR HandR".split()
POSES = {
    f"pose{key}": {bone: {"pitch": 12 + 10 * math.sin(key + i)} for i, bone in enumerate(BONES)}
    for key in range(6)
}
for key, pose in enumerate(POSES.values()):
    pose["Hips"]["location"] = [0.03 * math.sin(key), 0, -0.04]

ANIMATION = {
    "duration_frames": 90, "fps": 60, "loop": True,
    "poses": POSES,
    "phases": [
        {"frames": [15 * key, 15 * key + 15], "pose": name, "timing_curve": "ease_in_out"}
        for key, name in enumerate(POSES)
    ],
    "procedural_layers": [{"type": "breathing", "target": "Chest", "period_frames": 45, "amplitude": 0.02}],
    "ik_hints": {"feet": "ground_contact"},
}
"""


@dataclass(frozen=True)
class Case:
    name: str
    title: str
    prepare: Callable[[Path], list[str]]  # Writes its inputs to an empty folder, and gives animspec's arguments.
    most_starts: float
    most_mb: float


def spec_with_code(folder: Path) -> list[str]:
    spec, rig = folder / "clip.spec.py", folder / "rig.glb"
    spec.write_text(PLANTED_CLIP)
    rig.write_bytes(humanoid_glb())
    return ["compile", str(spec), str(rig), str(folder / "clip.glb")]


CASES = [
    Case("code", "90 frames, planted feet, 66 joints, spec with code", spec_with_code, most_starts=3, most_mb=40),
]
