"""The specs that several benchmarks share."""

import math
import pprint
from pathlib import Path
from typing import Any

from .rig import Joint, library_glb

Clip = dict[str, Any]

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
    "duration_frames": 90, "fps": 60, "loop": True, "conventions": {"neutral": "standing"},
    "poses": POSES,
    "phases": [
        {"frames": [15 * key, 15 * key + 15], "pose": name, "timing_curve": "ease_in_out"}
        for key, name in enumerate(POSES)
    ],
    "procedural_layers": [{"type": "breathing", "target": "Chest", "period_frames": 45, "amplitude": 0.02}],
    "ik_hints": {"feet": "ground_contact"},
}
"""


def planted_code(variant: int = 0) -> str:
    """Each variant is another motion."""
    return PLANTED_CLIP.replace("key + i", f"key + i + {variant}")


def planted_clip(variant: int = 0, frames: int = 90) -> Clip:
    """What that code computes. A longer clip goes through the poses again at the same pace, so it needs more keys."""
    variables: dict[str, Clip] = {}
    exec(planted_code(variant), variables)
    clip = variables["ANIMATION"]
    cycle = clip["phases"]
    phases = [{**cycle[key % len(cycle)], "frames": [15 * key, 15 * key + 15]} for key in range(frames // 15)]
    return {**clip, "duration_frames": frames, "phases": phases}


def planted_data(variant: int = 0) -> str:
    return as_plain_data(planted_clip(variant))


def every_joint_clip(joints: list[Joint], frames: int) -> Clip:
    """The planted clip, in which each joint but the root turns."""
    clip = planted_clip(frames=frames)
    for key, name in enumerate(clip["poses"]):
        clip["poses"][name] = {joint.name: {"pitch": round(4 + 3 * math.sin(key + index), 2)}
                               for index, joint in enumerate(joints[1:])}
    return clip


def retargeted_clip(folder: Path, seconds: int) -> Clip:
    """Also writes the file that it is taken from."""
    (folder / "library.glb").write_bytes(library_glb(seconds))
    return {"source": "library.glb#Sway", "conventions": {"allow": ["arms-in-t-pose", "ground-penetration"]}}


def ragdoll_clip(seconds: int) -> Clip:
    return {"duration_frames": 30 * seconds, "conventions": {"neutral": "standing"},
            "ragdoll": {"bone": "Chest", "impulse": [0, -120, 0]}}


def walk_clip() -> Clip:
    return {"duration_frames": 32, "loop": True, "gait": {"type": "walk", "speed": 1.1}}


def as_plain_data(clip: Clip) -> str:
    return f"ANIMATION = {pprint.pformat(clip, width=120, sort_dicts=False)}\n"


def write_spec(folder: Path, spec: Clip | str) -> Path:
    path = folder / "clip.spec.py"
    path.write_text(spec if isinstance(spec, str) else as_plain_data(spec))
    return path
