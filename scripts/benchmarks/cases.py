"""What is timed. A new case is one function and one row of CASES, or two and a row of DIFFERENCES."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .rig import humanoid_glb, library_glb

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


@dataclass(frozen=True)
class Case:
    name: str
    title: str
    prepare: Callable[[Path], list[str]]  # Writes its inputs to an empty folder, and gives animspec's arguments.
    most_starts: float
    most_mb: float
    most_runs: int | None = None  # For a case that takes seconds.
    opt_in: bool = False  # Run only when it is named.


@dataclass(frozen=True)
class Difference:
    """What a feature costs: the time of a command that uses it, less that of one that does not."""

    name: str
    title: str
    prepare: Callable[[Path], list[str]]
    prepare_baseline: Callable[[Path], list[str]]
    most_ms: float


def spec_with_code(folder: Path) -> list[str]:
    spec, rig = folder / "clip.spec.py", folder / "rig.glb"
    spec.write_text(PLANTED_CLIP)
    rig.write_bytes(humanoid_glb())
    return ["compile", str(spec), str(rig), str(folder / "clip.glb")]


def retargeted_clip(folder: Path) -> list[str]:
    spec, rig = folder / "clip.spec.py", folder / "rig.glb"
    clip = {"source": "library.glb#Sway", "conventions": {"allow": ["arms-in-t-pose", "ground-penetration"]}}
    spec.write_text(f"ANIMATION = {clip!r}\n")
    rig.write_bytes(humanoid_glb())
    (folder / "library.glb").write_bytes(library_glb(seconds=10))
    return ["compile", str(spec), str(rig), str(folder / "clip.glb")]


def ragdoll_clip(folder: Path) -> list[str]:
    spec = folder / "clip.spec.py"
    clip = {"duration_frames": 150, "conventions": {"neutral": "standing"},
            "ragdoll": {"bone": "Chest", "impulse": [0, -120, 0]}}
    spec.write_text(f"ANIMATION = {clip!r}\n")
    return ["compile", str(spec), "builtin:humanoid", str(folder / "clip.glb")]


def contact_sheet(folder: Path) -> list[str]:
    spec = folder / "clip.spec.py"
    spec.write_text(PLANTED_CLIP)
    return ["preview", str(spec), "--rig", "builtin:humanoid", "-o", str(folder / "sheet.png")]


def project(count: int, *options: str) -> Callable[[Path], list[str]]:
    """A build of `count` specs that all differ. The run that warms the file cache also fills the build's."""

    def prepare(folder: Path) -> list[str]:
        (folder / "rig.glb").write_bytes(humanoid_glb())
        (folder / "animspec.toml").write_text(
            '[build]\nspecs = ["specs/*.spec.py"]\nout = "generated"\nrig = "rig.glb"\nmesh = false\n')
        (folder / "specs").mkdir()
        for index in range(count):
            text = PLANTED_CLIP.replace("key + i", f"key + i + {index}")
            (folder / "specs" / f"clip{index}.spec.py").write_text(text)
        return ["build", str(folder), *options]

    return prepare


def spider_targets() -> dict[str, Any]:
    """Every foot steps to and fro, so that no leg is ever still."""
    targets = {}
    for place, bearing in {"front": 36, "mid_front": 72, "mid_back": 106, "back": 140}.items():
        right, forward = 0.5 * math.sin(math.radians(bearing)), 0.5 * math.cos(math.radians(bearing))
        for side, sign in {"L": -1, "R": 1}.items():
            targets[f"ik_leg_{place}_{side}"] = [
                {"frame": 15 * key, "location": [round(sign * right, 3), round(forward + ahead, 3), up]}
                for key, (ahead, up) in enumerate([(0.06, 0), (0, 0), (-0.06, 0), (0, 0.07), (0.06, 0)])]
    return targets


def spider_clip(folder: Path, has_ik: bool) -> list[str]:
    phase: dict[str, Any] = {"frames": [0, 60], "pose": "level"}
    clip = {"duration_frames": 60, "poses": {"level": {"body": {"pitch": 0}}, "low": {"body": {"yaw": 5}}},
            "phases": [phase, {"frames": [60, 60], "pose": "low"}]}
    if has_ik:
        clip["rig_setup"] = {"presets": {"spider_legs": True}}
        phase["ik_targets"] = spider_targets()
    spec = folder / "clip.spec.py"
    spec.write_text(f"ANIMATION = {clip!r}\n")
    return ["compile", str(spec), "builtin:spider", str(folder / "clip.glb")]


def spider_with_ik(folder: Path) -> list[str]:
    return spider_clip(folder, has_ik=True)


def spider_without_ik(folder: Path) -> list[str]:
    return spider_clip(folder, has_ik=False)


def spider_posed(folder: Path) -> list[str]:
    """The same sixteen bones swung by poses, so that as many tracks are checked, reduced and written."""
    bones = [f"leg_{place}_{part}_{side}" for place in ("front", "mid_front", "mid_back", "back")
             for part in ("upper", "lower") for side in "LR"]
    poses = {name: {bone: {"pitch": angle if "upper" in bone else -angle} for bone in bones}
             for name, angle in (("up", 8), ("down", 0))}
    phases = [{"frames": [15 * key, 15 * key + 15], "pose": ["up", "down"][key % 2], "timing_curve": "ease_in"}
              for key in range(4)]
    clip = {"duration_frames": 60, "poses": poses, "phases": phases, "rig_setup": {"presets": {"spider_legs": True}}}
    spec = folder / "clip.spec.py"
    spec.write_text(f"ANIMATION = {clip!r}\n")
    return ["compile", str(spec), "builtin:spider", str(folder / "clip.glb")]


def walk_clip(folder: Path, keys: dict[str, Any]) -> list[str]:
    spec = folder / "clip.spec.py"
    spec.write_text(f"ANIMATION = { {'duration_frames': 32, 'loop': True, **keys}!r}\n")
    return ["compile", str(spec), str(folder / "clip.glb")]


def generated_walk(folder: Path) -> list[str]:
    return walk_clip(folder, {"gait": {"type": "walk", "speed": 1.1}})


def keyed_walk(folder: Path) -> list[str]:
    bones = "UpperLegL LowerLegL UpperLegR LowerLegR UpperArmL UpperArmR LowerArmL LowerArmR Hips Spine Chest".split()
    poses: dict[str, Any] = {
        name: {bone: {"pitch": pitch} for bone, pitch in zip(bones, pitches)}
        for name, pitches in (("a", (25, 5, -25, 10, -20, 20, 10, 30, 2, 3, 1)), ("b", (0, 5, 15, 55, 0, 0, 20, 20)))}
    poses |= {"c": {"mirror": "a"}, "d": {"mirror": "b"}}
    phases = [{"frames": [8 * i, 8 * i + 8], "pose": name, "timing_curve": "smooth"} for i, name in enumerate(poses)]
    return walk_clip(folder, {"poses": poses, "phases": phases, "ik_hints": {"feet": "ground_contact"}})


DIFFERENCES = [
    Difference("gait", "A gait, over a keyed walk of its length", generated_walk, keyed_walk, most_ms=0),
    Difference("ik", "Eight legs by IK, over the same legs posed", spider_with_ik, spider_posed, most_ms=1),
    Difference("ik-all", "Eight legs by IK, over legs that are still", spider_with_ik, spider_without_ik, most_ms=3),
]

CASES = [
    Case("code", "90 frames, planted feet, 66 joints, spec with code", spec_with_code, most_starts=3, most_mb=40),
    Case("retarget", "A 10-second clip retargeted between two GLB rigs", retargeted_clip, most_starts=5, most_mb=60),
    Case("ragdoll", "Five seconds of ragdoll", ragdoll_clip, most_starts=25, most_mb=60),
    Case("cold", "build, 1,000 such specs, all compiled", project(1000, "--force"), most_starts=500, most_mb=300,
         most_runs=3),
    Case("unchanged", "build, 1,000 such specs, none changed", project(1000), most_starts=8, most_mb=300),
    Case("large", "build, 10,000 such specs, all compiled", project(10_000, "--force"), most_starts=5000, most_mb=300,
         most_runs=1, opt_in=True),
    Case("sheet", "Contact sheet of that clip, 24 views", contact_sheet, most_starts=100, most_mb=120),
]
