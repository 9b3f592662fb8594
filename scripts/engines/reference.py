"""Reads the motion of a clip that keeps every frame, straight from its keys and with no engine."""

from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path

from benchmarks.glb import ClipFile, Json

from .motion import Motion, Transform, Vector, moved, turned

IDENTITY = [(1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0), (0.0, 0.0, 0.0)]
TIME_ROUNDING = 1e-6  # A key's time is a 32-bit float, so it may lie just after its frame.


def local_transform(node: Json) -> Transform:
    x, y, z, w = node.get("rotation", (0, 0, 0, 1))
    axes = [(1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)),
            (2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)),
            (2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y))]
    scaled = [[part * scale for part in axis] for axis, scale in zip(axes, node.get("scale", (1, 1, 1)))]
    return [*scaled, node.get("translation", (0, 0, 0))]


def world_transforms(nodes: list[Json], siblings: list[int], parent: Transform) -> Iterator[tuple[int, Transform]]:
    for index in siblings:
        *axes, origin = local_transform(nodes[index])
        world = [*(turned(parent, axis) for axis in axes), moved(parent, origin)]
        yield index, world
        yield from world_transforms(nodes, nodes[index].get("children", []), world)


def values_by_frame(file: ClipFile, sampler: Json, frame_times: list[float]) -> list[Vector]:
    key_times = [time for (time,) in file.rows(sampler["input"])]
    values = file.rows(sampler["output"])
    return [values[bisect_right(key_times, time + TIME_ROUNDING) - 1] for time in frame_times]


def nodes_by_frame(file: ClipFile) -> list[list[Json]]:
    samplers, fps = file.clip["samplers"], file.clip["extras"]["fps"]
    seconds = max(file.document["accessors"][sampler["input"]]["max"][0] for sampler in samplers)
    times = [frame / fps for frame in range(round(seconds * fps) + 1)]
    frames = [[dict(node) for node in file.document["nodes"]] for _ in times]
    for channel in file.clip["channels"]:
        for nodes, value in zip(frames, values_by_frame(file, samplers[channel["sampler"]], times)):
            nodes[channel["target"]["node"]][channel["target"]["path"]] = value
    return frames


def read_motion(glb: Path) -> Motion:
    file = ClipFile(glb)
    roots, joints = file.document["scenes"][0]["nodes"], file.document["skins"][0]["joints"]
    return [{nodes[node]["name"]: world for node, world in world_transforms(nodes, roots, IDENTITY) if node in joints}
            for nodes in nodes_by_frame(file)]
