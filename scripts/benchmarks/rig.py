"""A T-posed humanoid the size of a game character: 66 joints, and a skinned mesh of about 10,000 vertices."""

import json
import math
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

Vector = tuple[float, float, float]
Json = dict[str, Any]

RINGS, SIDES = 12, 13  # Of the ball of vertices around each joint.
BALL_RADIUS = 0.04
COMPONENT_TYPES = {"B": 5121, "H": 5123, "f": 5126}
ACCESSOR_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


@dataclass
class Joint:
    name: str
    offset: Vector
    position: Vector
    children: list[int] = field(default_factory=list)


def add_chain(joints: list[Joint], parent: int, links: dict[str, Vector]) -> int:
    """Hangs each link from the one before, and gives the index of the last."""
    for name, offset in links.items():
        x, y, z = (a + b for a, b in zip(joints[parent].position, offset))
        joints[parent].children.append(len(joints))
        parent = len(joints)
        joints.append(Joint(name, offset, (x, y, z)))
    return parent


def add_side(joints: list[Joint], hips: int, chest: int, side: str, x: float) -> None:
    add_chain(joints, hips, {
        f"{side}UpLeg": (0.1 * x, -0.05, 0), f"{side}Leg": (0, -0.42, 0.01), f"{side}Foot": (0, -0.42, -0.02),
        f"{side}ToeBase": (0, -0.07, 0.13), f"{side}Toe_End": (0, 0, 0.08)})
    hand = add_chain(joints, chest, {
        f"{side}Shoulder": (0.05 * x, 0.1, 0), f"{side}Arm": (0.13 * x, 0, 0),
        f"{side}ForeArm": (0.28 * x, 0, -0.01), f"{side}Hand": (0.26 * x, 0, 0.01)})
    for row, finger in enumerate(["Thumb", "Index", "Middle", "Ring", "Pinky"]):
        knuckle = add_chain(joints, hand, {f"{side}Hand{finger}1": (0.08 * x, 0, 0.04 - 0.02 * row)})
        add_chain(joints, knuckle, {f"{side}Hand{finger}{link}": (0.03 * x, 0, 0) for link in (2, 3, 4)})


def humanoid_joints() -> list[Joint]:
    joints = [Joint("Root", (0, 0, 0), (0, 0, 0))]
    hips = add_chain(joints, 0, {"Hips": (0, 1, 0)})
    chest = add_chain(joints, hips, {"Spine": (0, 0.1, 0), "Spine1": (0, 0.13, 0), "Spine2": (0, 0.13, 0)})
    add_chain(joints, chest, {"Neck": (0, 0.16, 0), "Head": (0, 0.1, 0), "HeadTop_End": (0, 0.18, 0)})
    add_side(joints, hips, chest, "Left", 1)
    add_side(joints, hips, chest, "Right", -1)
    return joints


class Buffer:
    def __init__(self) -> None:
        self.data = bytearray()
        self.views: list[Json] = []
        self.accessors: list[Json] = []

    def add(self, code: str, rows: Sequence[Sequence[float]]) -> int:
        """Stores rows in the `struct` format `code`, and gives their accessor's index."""
        row_format = struct.Struct(f"<{len(rows[0])}{code}")
        packed = b"".join(row_format.pack(*row) for row in rows)
        columns = list(zip(*row_format.iter_unpack(packed)))
        self.accessors.append({
            "bufferView": len(self.views), "componentType": COMPONENT_TYPES[code], "count": len(rows),
            "type": ACCESSOR_TYPES[len(columns)], "min": list(map(min, columns)), "max": list(map(max, columns))})
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed + bytes(-len(packed) % 4)
        return len(self.accessors) - 1


def ball_normal(ring: int, side: int) -> Vector:
    down, around = math.pi * (ring + 0.5) / RINGS, math.tau * side / SIDES
    return math.sin(down) * math.cos(around), math.cos(down), math.sin(down) * math.sin(around)


def ball_indices(first: int) -> list[list[int]]:
    indices = []
    for ring in range(RINGS - 1):
        for side in range(SIDES):
            a, b = (first + ring * SIDES + column % SIDES for column in (side, side + 1))
            indices += [[index] for index in (a, b, a + SIDES, b, b + SIDES, a + SIDES)]
    return indices


def add_primitive(buffer: Buffer, joints: list[Joint]) -> Json:
    grid = [(ring, side) for ring in range(RINGS) for side in range(SIDES)]
    normals = [ball_normal(ring, side) for ring, side in grid]
    positions = [[p + BALL_RADIUS * n for p, n in zip(joint.position, normal)]
                 for joint in joints for normal in normals]
    attributes = {
        "POSITION": buffer.add("f", positions),
        "NORMAL": buffer.add("f", normals * len(joints)),
        "TEXCOORD_0": buffer.add("f", [(side / SIDES, ring / RINGS) for ring, side in grid] * len(joints)),
        "JOINTS_0": buffer.add("B", [(joint, 0, 0, 0) for joint in range(len(joints)) for _ in grid]),
        "WEIGHTS_0": buffer.add("f", [(1, 0, 0, 0)] * len(positions)),
    }
    indices = [index for joint in range(len(joints)) for index in ball_indices(joint * len(grid))]
    return {"attributes": attributes, "indices": buffer.add("H", indices)}


def pack_glb(document: Json, data: bytes) -> bytes:
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def add_sway(buffer: Buffer, joints: list[Joint], seconds: int) -> Json:
    """A clip that turns every joint but the root and the tips, with a key at each frame, as captured motion has."""
    times = [frame / 30 for frame in range(30 * seconds + 1)]
    clock = buffer.add("f", [[time] for time in times])
    nodes = [index for index, joint in enumerate(joints) if index > 0 and joint.children]
    samplers = []
    for node in nodes:
        halves = [0.08 * math.sin(3 * time + node) for time in times]
        turns = [(0.6 * math.sin(half), 0, 0.8 * math.sin(half), math.cos(half)) for half in halves]
        samplers.append({"input": clock, "output": buffer.add("f", turns)})
    channels = [{"sampler": index, "target": {"node": node, "path": "rotation"}} for index, node in enumerate(nodes)]
    return {"name": "Sway", "samplers": samplers, "channels": channels}


def humanoid_glb() -> bytes:
    return character_glb(humanoid_joints(), Buffer(), {})


def library_glb(seconds: int) -> bytes:
    """A taller humanoid with other names for its joints, and one clip."""
    def taller(vector: Vector) -> Vector:
        return vector[0], 1.2 * vector[1], vector[2]

    joints = [Joint(f"mixamorig:{joint.name}", taller(joint.offset), taller(joint.position), joint.children)
              for joint in humanoid_joints()]
    buffer = Buffer()
    return character_glb(joints, buffer, {"animations": [add_sway(buffer, joints, seconds)]})


def character_glb(joints: list[Joint], buffer: Buffer, more: Json) -> bytes:
    primitive = add_primitive(buffer, joints)
    inverse_binds = buffer.add("f", [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1)
                                     for x, y, z in (joint.position for joint in joints)])
    nodes: list[Json] = [
        {"name": joint.name, "translation": joint.offset, **({"children": joint.children} if joint.children else {})}
        for joint in joints]
    return pack_glb({
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0, len(joints)]}],
        "nodes": [*nodes, {"name": "Body", "mesh": 0, "skin": 0}],
        "meshes": [{"primitives": [primitive]}],
        "skins": [{"joints": list(range(len(joints))), "inverseBindMatrices": inverse_binds}],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
        **more,
    }, bytes(buffer.data))
