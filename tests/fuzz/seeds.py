"""seeds.py TARGET FOLDER PROGRAM: writes the first inputs of a fuzzer. PROGRAM is animspec, for the GLB files."""

import base64
import json
import runpy
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fbx_seeds import fbx_seeds

ROOT = Path(__file__).resolve().parents[2]
SPECS = sorted(ROOT.glob("specs/**/*.spec.py")) + sorted(ROOT.glob("examples/**/*.spec.py"))
RIGS = ["builtin:humanoid", "builtin:quadruped", "builtin:spider"]
FRAMES = 8

Seeds = Iterator[tuple[str, bytes]]

COMPUTED_SPEC = r'''
def pose(pitch): return {"Head": dict(pitch=pitch)}
KEY = "po" 'ses'
base = {KEY: {"\x61": pose(1), f"{KEY}": r"\"", **{"\u00e9": """é"""}}}
ANIMATION: dict = dict(base, phases=[{}] + [{"frames": (i, i + 1)} for i in range(3)]); ANIMATION["animation"] = base
ANIMATIONS = [ANIMATION, {**base} | {"name": 1 if base else 2}] \
    # end
'''

# Short, so that most mutations land on the grammar.
PLAIN_SPECS = [
    "ANIMATION = [0, -0.0, 1., .5e-3, 1_0, 9223372036854775807, True, None]",
    "SPEC = (1 + 2) * -3 / 4 - 7 // 2,",
    r"""MOTION = 'a' "\x41\101\u00e9\U0001f600\n" r'\'' u'''é'''""",
    "'''Doc.'''\n# note\nA, B = 1, ();\n\nSPEC = \\\n [A, # one\n B]\n",
    "A: dict[str, tuple[int, ...]] = {'a': 1, 2: 3}\nSPEC = {**A, 'a': {}, 'b': 1, 'b': 2}",
]

# What the library's clips do not combine: a long chain that is scaled, on sloping ground.
CHAIN_CLIP = {
    "duration_frames": 6, "fps": 30, "ik_hints": {"feet": "ground_contact"}, "ground": {"slope_deg": 3},
    "poses": {"a": {"Root": {"scale": [1, 1, 1]}, "Spine": {"scale": 1}}, "b": {"Hips": {"location": [0, 0, -0.1]}}},
    "phases": [{"frames": [0, 3], "pose": "a", "ik_targets": {"ik_c": [{"frame": 0, "location": [0, 0.1, 1.4]}]}},
               {"frames": [3, 6], "pose": "b"}],
    "rig_setup": {"ik_chains": [{"name": "c", "bones": ["Spine", "Chest", "Neck"]}], "bake": {"frame_step": 2}},
}


def source_seeds() -> Seeds:
    for path in SPECS:
        yield path.name, path.read_bytes()
    yield "fenced", f"```python{COMPUTED_SPEC}```".encode()
    for encoding in ["utf-8", "utf-16", "latin-1"]:
        yield encoding, COMPUTED_SPEC.encode(encoding)


def plain_seeds() -> Seeds:
    for index, text in enumerate(PLAIN_SPECS):
        yield str(index), text.encode()


def bvh_seeds() -> Seeds:
    """A person whose zero pose stands, and one whose legs point up in it, with and without position channels."""
    def chain(side: str, names: str, first: str, onward: str, columns: str, below: str = "") -> str:
        joints = [f"JOINT {side}{name} {{ OFFSET {onward if i else first} CHANNELS {columns}\n"
                  for i, name in enumerate(names.split())]
        return "".join(joints) + (below or f"End Site {{ OFFSET {onward} }}") + "}" * len(joints)

    for down, columns in [(-4, "1 Xrotation"), (4, "1 Zrotation"), (-4, "3 Zposition Yrotation Xscale")]:
        sides = [("Left", 1), ("Right", -1)]
        legs = [chain(side, "UpLeg Leg Foot", f"{x} 0 0", f"0 {down} 0", columns) for side, x in sides]
        arms = [chain(side, "Arm ForeArm Hand", f"{x} 1 0", f"{3 * x} 0 0", columns) for side, x in sides]
        trunk = chain("", "Spine Chest", "0 1 0", "0 2 0", columns, "".join(arms))
        rows = [f"{8 + step} " + f"{step} " * (14 * int(columns[0])) for step in (1, 9, 70)]
        lines = ["HIERARCHY ROOT Hips { OFFSET 0 0 0 CHANNELS 1 Yposition", *legs, trunk, "}",
                 "MOTION", "Frames: 3", "Frame Time: 0.1", *rows]
        yield f"{down}-{columns[0]}", "\n".join(lines).encode()


def shortened(value: Any, factor: float, is_frame: bool = False) -> Any:
    """A clip with every frame number scaled, since short clips bake faster."""
    if isinstance(value, dict):
        return {key: shortened(item, factor, key in ("frame", "frames", "duration_frames"))
                for key, item in value.items() if key != "description"}
    if isinstance(value, (list, tuple)):
        return [shortened(item, factor, is_frame) for item in value]
    return round(value * factor) if is_frame and value else value


def short_clips(variables: dict[str, Any]) -> Iterator[Any]:
    for wrapped in variables.get("ANIMATIONS") or [variables.get("ANIMATION", {})]:
        clip = wrapped.get("animation", wrapped)
        if clip:
            yield shortened(clip, FRAMES / clip.get("duration_frames", FRAMES))


def spec_seeds() -> Seeds:
    sys.path += sorted({str(path.parent) for path in SPECS})  # Specs import the modules beside them.
    files = {path.name: runpy.run_path(str(path)) for path in SPECS}
    for name, variables in files.items():
        for index, clip in enumerate(short_clips(variables)):
            seed = {"ANIMATION": clip}
            if "character" in clip:
                seed["SPEC"] = files[clip["character"] + ".spec.py"]["SPEC"]
            yield f"{name}-{index}", json.dumps(seed).encode()
    yield "chain", json.dumps({"ANIMATION": CHAIN_CLIP}).encode()
    for rig in RIGS:
        clip = {"rig": rig, "duration_frames": 4, "ik_hints": {"feet": "ground_contact"},
                "poses": {"a": {"#1": {"pitch": 9, "location": [0, 0, -0.1]}}, "b": {"mirror": "a"}},
                "phases": [{"frames": [0, 2], "pose": "a"}, {"frames": [2, 4], "pose": "b"}]}
        yield rig.replace(":", "-"), json.dumps({"ANIMATION": clip}).encode()


def small_rig() -> tuple[dict[str, Any], bytes]:
    """One skinned triangle with what the mannequins lack: a matrix, sparse data, a spline, an image, VRM roles."""
    arrays = [("VEC3", 5126, 3, struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)),
              ("VEC4", 5121, 3, bytes([0, 1, 0, 0] * 3)),
              ("VEC4", 5126, 3, struct.pack("<12f", *[0.25, 0.75, 0, 0] * 3)),
              ("MAT4", 5126, 2, struct.pack("<32f", *[i % 5 == 0 for i in range(16)] * 2)),
              ("SCALAR", 5126, 2, struct.pack("<2f", 0.5, 1)),
              ("VEC4", 5122, 6, struct.pack("<24h", *[0, 0, 0, 32767] * 6))]
    binary = b""
    views: list[dict[str, Any]] = []
    accessors: list[dict[str, Any]] = []
    for kind, component, count, data in arrays:
        accessors.append({"bufferView": len(views), "type": kind, "componentType": component, "count": count})
        views.append({"buffer": 0, "byteOffset": len(binary), "byteLength": len(data)})
        binary += data
    views[0]["byteStride"] = 12
    accessors[0]["sparse"] = {"count": 2, "indices": {"bufferView": 1, "componentType": 5121},
                              "values": {"bufferView": 2}}
    accessors[5]["normalized"] = True
    clip = {"samplers": [{"input": 4, "output": 5, "interpolation": "CUBICSPLINE"}],
            "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}}]}
    return {
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 2]}],
        "nodes": [{"name": "Hips", "children": [1], "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1]},
                  {"name": "Head", "translation": [0, 1, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]},
                  {"mesh": 0, "skin": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}],
        "skins": [{"joints": [0, 1], "inverseBindMatrices": 3}],
        "animations": [{"name": "a", **clip, "extras": {"loop": True}}, {"name": "b", **clip}],
        "images": [{"uri": "data:image/png;base64,iVBORw0KGgo="}, {"bufferView": 1, "mimeType": "image/png"}],
        "extensionsUsed": ["VRM", "VRMC_vrm"],
        "extensions": {"VRM": {"humanoid": {"humanBones": [{"bone": "hips", "node": 0}]}},
                       "VRMC_vrm": {"humanoid": {"humanBones": {"head": {"node": 1}}}}},
        "accessors": accessors, "bufferViews": views, "buffers": [{"byteLength": len(binary)}],
    }, binary


def as_glb(tree: dict[str, Any], binary: bytes) -> bytes:
    text = json.dumps(tree).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(binary), b"BIN") + binary
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def glb_seeds(program: str) -> Seeds:
    with tempfile.TemporaryDirectory() as folder:
        spec, out = Path(folder, "nod.spec.py"), Path(folder, "nod.glb")
        spec.write_text('ANIMATION = {"duration_frames": 4, "procedural_layers": [{"type": "sway", "target": "#1"}]}')
        for rig in RIGS:
            subprocess.run([program, "compile", spec, rig, out, "--no-mesh"], check=True, stdout=subprocess.DEVNULL)
            yield rig.replace(":", "-"), out.read_bytes()
    tree, binary = small_rig()
    yield "small.glb", as_glb(tree, binary)
    tree["buffers"][0]["uri"] = "data:application/octet-stream;base64," + base64.b64encode(binary).decode()
    yield "small.gltf", json.dumps(tree).encode()
    tree["bufferViews"][2]["extensions"] = {"EXT_meshopt_compression": {
        "buffer": 0, "byteLength": 48, "byteStride": 16, "count": 3, "mode": "ATTRIBUTES", "filter": "EXPONENTIAL"}}
    yield "meshopt.gltf", json.dumps(tree).encode()


def main(target: str, folder: str, program: str) -> None:
    seeds = {"glb": glb_seeds(program), "fbx": fbx_seeds(), "bvh": bvh_seeds(), "spec": spec_seeds(),
             "source": source_seeds(), "plain": plain_seeds()}[target]
    for name, data in seeds:
        Path(folder, "seed-" + name).write_bytes(data)


if __name__ == "__main__":
    main(*sys.argv[1:])
