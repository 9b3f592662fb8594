"""What is timed. A new benchmark is a function that writes its inputs, and a row of BENCHMARKS."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from . import specs
from .limits import Benchmark, Case, Difference, Growth
from .rig import haired_joints, humanoid_glb, humanoid_with_clips_glb, skeleton_glb


def compile_arguments(folder: Path, spec: specs.Clip | str, rig: bytes | str = "builtin:humanoid") -> list[str]:
    """`rig` is the content of a GLB, or a name."""
    if isinstance(rig, bytes):
        (folder / "rig.glb").write_bytes(rig)
        rig = str(folder / "rig.glb")
    return ["compile", str(specs.write_spec(folder, spec)), rig, str(folder / "clip.glb")]


def plain_spec(folder: Path, frames: int = 90) -> list[str]:
    return compile_arguments(folder, specs.planted_clip(frames=frames), humanoid_glb())


def spec_with_code(folder: Path) -> list[str]:
    return compile_arguments(folder, specs.planted_code(), humanoid_glb())


def rig_with_clips(folder: Path) -> list[str]:
    return compile_arguments(folder, specs.planted_clip(), humanoid_with_clips_glb(100))


def many_joints(folder: Path, count: int) -> list[str]:
    joints = haired_joints(count)
    return compile_arguments(folder, specs.every_joint_clip(joints, frames=1800), skeleton_glb(joints))


def retargeting(folder: Path) -> list[str]:
    return compile_arguments(folder, specs.retargeted_clip(folder, seconds=10), humanoid_glb())


def ragdoll(folder: Path) -> list[str]:
    return compile_arguments(folder, specs.ragdoll_clip(seconds=5))


def contact_sheet(folder: Path) -> list[str]:
    spec = specs.write_spec(folder, specs.planted_code())
    return ["preview", str(spec), "--rig", "builtin:humanoid", "-o", str(folder / "sheet.png")]


def project(count: int, text_of: Callable[[int], str], *options: str) -> Callable[[Path], list[str]]:
    """A build of `count` specs that all differ. The run that warms the file cache also fills the build's."""

    def prepare(folder: Path) -> list[str]:
        (folder / "rig.glb").write_bytes(humanoid_glb())
        (folder / "animspec.toml").write_text(
            '[build]\nspecs = ["specs/*.spec.py"]\nout = "generated"\nrig = "rig.glb"\nmesh = false\n')
        (folder / "specs").mkdir()
        for index in range(count):
            (folder / "specs" / f"clip{index}.spec.py").write_text(text_of(index))
        return ["build", str(folder), "-j", "2", *options]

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
    return compile_arguments(folder, clip, "builtin:spider")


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
    return compile_arguments(folder, clip, "builtin:spider")


def generated_walk(folder: Path) -> list[str]:
    return compile_arguments(folder, specs.walk_clip())


def keyed_walk(folder: Path) -> list[str]:
    bones = "UpperLegL LowerLegL UpperLegR LowerLegR UpperArmL UpperArmR LowerArmL LowerArmR Hips Spine Chest".split()
    poses: dict[str, Any] = {
        name: {bone: {"pitch": pitch} for bone, pitch in zip(bones, pitches)}
        for name, pitches in (("a", (25, 5, -25, 10, -20, 20, 10, 30, 2, 3, 1)), ("b", (0, 5, 15, 55, 0, 0, 20, 20)))}
    poses |= {"c": {"mirror": "a"}, "d": {"mirror": "b"}}
    phases = [{"frames": [8 * i, 8 * i + 8], "pose": name, "timing_curve": "smooth"} for i, name in enumerate(poses)]
    return compile_arguments(folder, {"duration_frames": 32, "loop": True, "poses": poses, "phases": phases,
                                      "ik_hints": {"feet": "ground_contact"}})


BENCHMARKS: dict[str, Benchmark] = {
    "plain": Case("90 frames, planted feet, 66 joints, from plain data", plain_spec, most_starts=1, most_mb=40),
    "code": Case("The same from a spec with code", spec_with_code, most_starts=3, most_mb=40),
    "plain-cold": Case("`build` of 1,000 such plain specs, all compiled", project(1000, specs.planted_data, "--force"),
                       most_starts=0.15, most_mb=300, clips=1000, most_runs=5),
    "plain-unchanged": Case("`build` of 1,000 plain specs, none changed", project(1000, specs.planted_data),
                            most_starts=8, most_mb=300),
    "cold": Case("`build` of 1,000 specs with code, all compiled", project(1000, specs.planted_code, "--force"),
                 most_starts=0.5, most_mb=300, clips=1000, most_runs=3),
    "unchanged": Case("`build` of 1,000 specs with code, none changed", project(1000, specs.planted_code),
                      most_starts=8, most_mb=300),
    "large": Case("`build` of 10,000 specs with code, all compiled", project(10_000, specs.planted_code, "--force"),
                  most_starts=0.5, most_mb=300, clips=10_000, most_runs=1),
    "frames": Growth("63,000 frames against 6,300", partial(plain_spec, frames=6300),
                     partial(plain_spec, frames=63_000), most_times=12),
    "joints": Growth("1,000 moving joints against 100", partial(many_joints, count=100),
                     partial(many_joints, count=1000), most_times=12),
    "clips": Case("The plain spec, on a rig that holds 100 clips", rig_with_clips, most_starts=2, most_mb=60),
    "retarget": Case("A 10-second clip retargeted between two GLB rigs", retargeting, most_starts=5, most_mb=60),
    "ragdoll": Case("Five seconds of ragdoll", ragdoll, most_starts=25, most_mb=60),
    "sheet": Case("A contact sheet of 24 views", contact_sheet, most_starts=100, most_mb=120),
    "gait": Difference("A gait, over a keyed walk of its length", generated_walk, keyed_walk, most_ms=0),
    "ik": Difference("Eight legs by IK, over the same legs posed", spider_with_ik, spider_posed, most_ms=1),
    "ik-all": Difference("Eight legs by IK, over legs that are still", spider_with_ik, spider_without_ik, most_ms=3),
}
