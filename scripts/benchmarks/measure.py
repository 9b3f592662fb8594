"""Wall time and peak memory of whole commands."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

BARE_PYTHON = ["/usr/bin/python3", "-I", "-S", "-c", "pass"]


@dataclass(frozen=True)
class Measurement:
    ms: float
    peak_mb: float


def output_of(command: Command) -> str:
    """If it fails, the exception holds what it printed."""
    return subprocess.run(command, check=True, capture_output=True, text=True, errors="replace").stdout


def ms_of(command: Command) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return 1000 * (time.perf_counter() - start)


def peak_mb_of(command: Command) -> float:
    """Of its largest process. A child of this script would inherit the script's own peak, so `time` starts it."""
    with tempfile.NamedTemporaryFile("r") as report:
        output_of(["/usr/bin/time", "--format=%M", f"--output={report.name}", *command])
        return int(report.read()) * 1024 / 1e6


def measure(commands: list[Command], runs: list[int]) -> list[Measurement]:
    """Each command's runs are spread evenly among the others', so a change in load falls on all alike."""
    peaks = [peak_mb_of(command) for command in commands]  # This also warms the file cache.
    turns = sorted(((run + 0.5) / count, index) for index, count in enumerate(runs) for run in range(count))
    times: list[list[float]] = [[] for _ in commands]
    for _, index in turns:
        times[index].append(ms_of(commands[index]))
    return [Measurement(statistics.median(taken), peak) for taken, peak in zip(times, peaks)]
