"""The table of peers: each tool's time, key bytes and error on the same clips."""

import json
import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from . import specs, tools
from .glb import ClipFile
from .limits import Finding, Setting
from .measure import Command, measure, output_of
from .rig import humanoid_glb
from .tools import Job, Make, Mode, Tool

MOST_OF_GLTFPACK = 0.7
MOST_RUNS = 7

# The first is the one that is timed. Each is given a folder for the files that it needs.
CLIPS: dict[str, Callable[[Path], specs.Clip]] = {
    "Keyed": lambda _: specs.planted_clip(),
    "Gait": lambda _: specs.walk_clip(),
    "Ragdoll": lambda _: specs.ragdoll_clip(seconds=2),
    "Retargeted": lambda folder: specs.retargeted_clip(folder, seconds=1),
}
HEADER = ["Tool", "ms", "Start-up, ms", *CLIPS, "All, bytes", "Worst, mm"]


@dataclass(frozen=True)
class Outcome:
    command: Command
    key_bytes: int
    error_mm: float


def prepare_job(setting: Setting, clip_in: Callable[[Path], specs.Clip]) -> Job:
    folder = setting.new_folder()
    job = Job(specs.write_spec(folder, clip_in(folder)), folder / "rig.glb", folder / "dense.glb")
    job.rig.write_bytes(humanoid_glb())
    output_of([setting.program, "compile", job.spec, job.rig, job.dense, "--tolerance", "0", "--no-mesh"])
    return job


def outcome_of(setting: Setting, job: Job, make: Make) -> Outcome:
    output = setting.new_folder() / "clip.glb"
    command = make(job, output)
    output_of(command)
    compare = [setting.program, "diff", job.dense, output, "--format", "json"]
    report = json.loads(subprocess.run([str(word) for word in compare], capture_output=True, text=True).stdout)
    # The peers drop a clip's extras. Another length or other bones would make the comparison void.
    if faults := [text for text in report["mismatches"] if not re.search(r" (is (a|no) loop|has the event) ", text)]:
        raise subprocess.CalledProcessError(1, command, "\n".join(faults), "")
    return Outcome(command, ClipFile(output).key_bytes(), report["largest"]["distance_mm"])


def best_outcome(setting: Setting, job: Job, mode: Mode) -> Outcome:
    """The smallest within the tolerance, or else the most exact."""
    return min((outcome_of(setting, job, make) for make in mode.candidates),
               key=lambda outcome: (max(outcome.error_mm, tools.TOLERANCE_MM), outcome.key_bytes))


def total_bytes(outcomes: list[Outcome]) -> int:
    return sum(outcome.key_bytes for outcome in outcomes)


def rows_of(setting: Setting, jobs: list[Job], tool: Tool) -> list[list[str]]:
    if tool.version is None:
        return [[f"{tool.name}: skipped, as it does not run here", *[""] * (len(HEADER) - 1)]]
    outcomes = [[best_outcome(setting, job, mode) for job in jobs] for mode in tool.modes]
    commands = [tool.idle, *(of_mode[0].command for of_mode in outcomes)]
    idle, *times = measure(commands, [min(setting.runs, MOST_RUNS)] * len(commands))
    return [[f"{tool.name} {tool.version} {mode.title}".strip(), f"{time.ms:,.1f}", f"{idle.ms:,.1f}",
             *(f"{outcome.key_bytes:,}" for outcome in of_mode), f"{total_bytes(of_mode):,}",
             f"{max(outcome.error_mm for outcome in of_mode):.3f}"]
            for mode, of_mode, time in zip(tool.modes, outcomes, times)]


def peer_table(setting: Setting) -> list[list[str]]:
    jobs = [prepare_job(setting, clip_in) for clip_in in CLIPS.values()]
    compared = [tools.animspec(setting.program), tools.blender(), tools.gltfpack(), tools.gltf_transform()]
    return [HEADER, *(row for tool in compared for row in rows_of(setting, jobs, tool))]


class KeyBytes:
    """The bytes of `--optimize` against gltfpack's, over all the clips, and the error that buys them."""

    def run(self, setting: Setting) -> list[Finding]:
        jobs = [prepare_job(setting, clip_in) for clip_in in CLIPS.values()]
        optimizing, gltfpack = tools.animspec(setting.program).modes[-1], tools.gltfpack()
        ours = [best_outcome(setting, job, optimizing) for job in jobs]
        ratio, basis = None, "gltfpack does not run here"
        if gltfpack.version is not None:
            theirs = total_bytes([best_outcome(setting, job, gltfpack.modes[0]) for job in jobs])
            ratio, basis = total_bytes(ours) / theirs, f"{total_bytes(ours):,} / {theirs:,} bytes"
        return [Finding(f"Key bytes with {optimizing.title}", ratio, MOST_OF_GLTFPACK, "of gltfpack's", basis),
                Finding("The largest error in those clips", max(outcome.error_mm for outcome in ours),
                        tools.TOLERANCE_MM, "mm", "`animspec diff`")]
