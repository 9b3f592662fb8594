"""blender --background --python key_in_blender.py -- RIG.glb KEYS.json OUT.glb: imports, keys and exports a clip."""

import importlib
import json
import sys
from pathlib import Path
from typing import Any

bpy = importlib.import_module("bpy")  # Only Blender has it, so a type checker must not look for it.

LINEAR = 1


def import_armature(rig: str) -> Any:
    # Blender 3.4's importer uses this alias, which Debian 12's NumPy no longer has.
    vars(importlib.import_module("numpy")).setdefault("bool", bool)
    bpy.data.batch_remove(list(bpy.data.objects))
    # This heuristic keeps each joint's axes, so the keys need no conversion and the result can be compared.
    bpy.ops.import_scene.gltf(filepath=rig, bone_heuristic="BLENDER")
    return next(item for item in bpy.data.objects if item.type == "ARMATURE")


def add_keys(armature: Any, tracks: list[dict[str, Any]]) -> None:
    """Fills whole curves at once, which is far quicker than `keyframe_insert`."""
    action = bpy.data.actions.new("clip")
    for track in tracks:
        path = armature.pose.bones[track["bone"]].path_from_id(track["path"])
        for index, values in enumerate(track["curves"]):
            curve = action.fcurves.new(path, index=index, action_group=track["bone"])
            curve.keyframe_points.add(len(values))
            curve.keyframe_points.foreach_set("co", [number for key in zip(track["frames"], values) for number in key])
            curve.keyframe_points.foreach_set("interpolation", [LINEAR] * len(values))
            curve.update()
    armature.animation_data_create().action = action


def main() -> None:
    rig, keys_file, output = sys.argv[sys.argv.index("--") + 1:]
    keys = json.loads(Path(keys_file).read_text())
    bpy.context.scene.render.fps = keys["fps"]
    bpy.context.scene.frame_start = 0
    add_keys(import_armature(rig), keys["tracks"])
    # By default it would sample every channel of every bone, which is slower and larger.
    bpy.ops.export_scene.gltf(filepath=output, export_force_sampling=False, export_optimize_animation_size=True)


main()
