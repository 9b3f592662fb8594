"""A T-posed humanoid the size of a game character: 66 joints, and a skinned mesh of about 10,000 vertices."""

import math
from dataclasses import dataclass, field

from .glb import Buffer, Json, pack_glb

Vector = tuple[float, float, float]

RINGS, SIDES = 12, 13  # Of the ball of vertices around each joint.
BALL_RADIUS = 0.04
STRAND_JOINTS = 4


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


def haired_joints(count: int) -> list[Joint]:
    """The humanoid, brought to `count` joints by strands of hair."""
    joints = humanoid_joints()
    head = [joint.name for joint in joints].index("Head")
    while len(joints) < count:
        first = len(joints)
        step = (0.02 * math.cos(first), 0.03, 0.02 * math.sin(first))
        add_chain(joints, head, {f"Hair{index}": step for index in range(first, min(first + STRAND_JOINTS, count))})
    return joints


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


def humanoid_with_clips_glb(count: int) -> bytes:
    joints, buffer = humanoid_joints(), Buffer()
    clips = [add_sway(buffer, joints, 1) | {"name": f"Sway{index}"} for index in range(count)]
    return character_glb(joints, buffer, {"animations": clips})


def library_glb(seconds: int) -> bytes:
    """A taller humanoid with other names for its joints, and one clip."""
    def taller(vector: Vector) -> Vector:
        return vector[0], 1.2 * vector[1], vector[2]

    joints = [Joint(f"mixamorig:{joint.name}", taller(joint.offset), taller(joint.position), joint.children)
              for joint in humanoid_joints()]
    buffer = Buffer()
    return character_glb(joints, buffer, {"animations": [add_sway(buffer, joints, seconds)]})


def skeleton_of(joints: list[Joint], buffer: Buffer) -> Json:
    inverse_binds = buffer.add("f", [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1)
                                     for x, y, z in (joint.position for joint in joints)])
    nodes = [
        {"name": joint.name, "translation": joint.offset, **({"children": joint.children} if joint.children else {})}
        for joint in joints]
    return {"scene": 0, "scenes": [{"nodes": [0]}], "nodes": nodes,
            "skins": [{"joints": list(range(len(joints))), "inverseBindMatrices": inverse_binds}]}


def skeleton_glb(joints: list[Joint]) -> bytes:
    buffer = Buffer()
    return pack_glb(skeleton_of(joints, buffer), buffer)


def character_glb(joints: list[Joint], buffer: Buffer, more: Json) -> bytes:
    meshes = [{"primitives": [add_primitive(buffer, joints)]}]
    document = skeleton_of(joints, buffer)
    document["nodes"].append({"name": "Body", "mesh": 0, "skin": 0})
    document["scenes"][0]["nodes"].append(len(joints))
    return pack_glb({**document, "meshes": meshes, **more}, buffer)
