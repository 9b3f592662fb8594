"""animspec and its peers, each as a command that makes the same clip."""

import json
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from .glb import ClipFile, Json
from .measure import Command, output_of

PEERS = Path(__file__).resolve().parent / "peers"
TOLERANCE_MM = 0.5
OPTIMIZE = ("--optimize", "--target", "three", "--tolerance", f"{TOLERANCE_MM:g}")


@dataclass(frozen=True)
class Job:
    """One clip, in the forms that the tools start from."""

    spec: Path
    rig: Path
    dense: Path  # A key on every frame, and no mesh.

    def fps(self) -> int:
        return round(float(ClipFile(self.dense).clip["extras"]["fps"]))


Make = Callable[[Job, Path], Command]  # Gives the command that writes the job's clip to that file.


@dataclass(frozen=True)
class Mode:
    title: str
    candidates: list[Make]  # Of several, the one with the fewest bytes within TOLERANCE_MM counts.


@dataclass(frozen=True)
class Tool:
    name: str
    version: str | None  # None if it does not start here.
    idle: Command  # Starts it and does nothing.
    modes: list[Mode]


def version_from(command: Command) -> str | None:
    """For a program that begins by printing its name and version."""
    try:
        return output_of(command).split()[1]
    except (OSError, subprocess.CalledProcessError):
        return None


def animspec(program: Path) -> Tool:
    def mode(*options: str) -> Mode:
        return Mode(f"`{' '.join(options)}`" if options else "",
                    [lambda job, output: [program, "compile", job.spec, job.rig, output, *options]])

    idle = [str(program), "--version"]
    compressed = mode("--compress", "--tolerance", f"{TOLERANCE_MM:g}")
    return Tool("animspec", version_from(idle), idle, [mode("--tolerance", "0"), mode(), compressed, mode(*OPTIMIZE)])


def keys_for_blender(job: Job) -> Json:
    """Each track as offsets from rest, which is how Blender keys a bone. No joint of the rig is turned at rest."""
    dense, fps = ClipFile(job.dense), job.fps()
    tracks = []
    for channel in dense.clip["channels"]:
        node, sampler = dense.document["nodes"][channel["target"]["node"]], dense.clip["samplers"][channel["sampler"]]
        columns = list(zip(*dense.rows(sampler["output"])))
        if channel["target"]["path"] == "rotation":
            path, curves = "rotation_quaternion", [list(columns[axis]) for axis in (3, 0, 1, 2)]
        else:
            rest = node.get("translation", [0, 0, 0])
            path, curves = "location", [[value - rest[axis] for value in columns[axis]] for axis in range(3)]
        frames = [round(time * fps) for time, in dense.rows(sampler["input"])]
        tracks.append({"bone": node["name"], "path": path, "frames": frames, "curves": curves})
    return {"fps": fps, "tracks": tracks}


def blender() -> Tool:
    # Blender takes its standard library from the first Python on PATH, and Debian's needs the system's.
    start = ["env", "PATH=/usr/bin:/bin", shutil.which("blender") or "blender", "--background", "--factory-startup",
             "-noaudio", "--python-exit-code", "1"]

    def make(job: Job, output: Path) -> Command:
        keys = output.with_suffix(".json")
        keys.write_text(json.dumps(keys_for_blender(job)))
        return [*start, "--python", PEERS / "key_in_blender.py", "--", job.rig, keys, output]

    return Tool("Blender", version_from(["blender", "--version"]), start, [Mode("", [make])])


def gltfpack() -> Tool:
    def make(job: Job, output: Path, options: tuple[str, ...] = ()) -> Command:
        return ["gltfpack", "-i", job.dense, "-o", output, "-kn", "-af", str(job.fps()), *options]

    compressed = Mode("`-cc`, which needs a decoder",
                      [partial(make, options=("-cc", "-ar", str(bits))) for bits in range(10, 17)])
    idle = ["gltfpack", "-v"]
    return Tool("gltfpack", version_from(idle), idle, [Mode("", [make]), compressed])


def gltf_transform() -> Tool:
    start: Command = ["node", PEERS / "resample.mjs"]

    def make(job: Job, output: Path, options: tuple[str, ...] = ()) -> Command:
        return [*start, job.dense, output, *options]

    tuned = Mode(f"`resample`, tuned to {TOLERANCE_MM:g} mm",
                 [partial(make, options=(f"{tolerance:g}",)) for tolerance in (3e-6, 1e-5, 3e-5, 1e-4, 3e-4, 1e-3)])
    return Tool("glTF-Transform", version_from(start), start, [Mode("`resample`", [make]), tuned])
