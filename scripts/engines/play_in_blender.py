"""Runs inside Blender: imports each file of jobs.json, and writes its bones at every frame to played.json."""

import importlib
import json
from pathlib import Path
from typing import Any

bpy = importlib.import_module("bpy")  # Only Blender has it, so a type checker must not look for it.


def import_armature(file: str, fps: float) -> Any:
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.actions])
    bpy.context.scene.render.fps = round(fps)  # The importer turns seconds into frames at the scene's rate.
    bpy.ops.import_scene.gltf(filepath=file, bone_heuristic="BLENDER")  # This heuristic keeps each joint's axes.
    return next(item for item in bpy.data.objects if item.type == "ARMATURE")


def with_y_up(matrix: Any) -> list[tuple[float, float, float]]:
    return [(column.x, column.z, -column.y) for column in matrix.col]


def pose_at(armature: Any, frame: int) -> dict[str, list[tuple[float, float, float]]]:
    bpy.context.scene.frame_set(frame)
    return {bone.name: with_y_up(armature.matrix_world @ bone.matrix) for bone in armature.pose.bones}


def play(job: dict[str, Any]) -> dict[str, Any]:
    armature = import_armature(job["file"], job["fps"])
    return {"motion": [pose_at(armature, frame) for frame in range(job["frames"])]}


def main() -> None:
    # Debian 12's NumPy has dropped an alias that Blender 3.4's importer needs.
    vars(importlib.import_module("numpy")).setdefault("bool", bool)
    jobs = json.loads(Path("jobs.json").read_text())
    Path("played.json").write_text(json.dumps([play(job) for job in jobs]))


main()
