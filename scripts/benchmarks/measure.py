"""Wall time and peak memory of whole commands."""

import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_mb: float


def seconds_of(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def peak_mb_of(command: list[str]) -> float:
    """Of its largest process. A child of this script would inherit the script's own peak, so `time` starts it."""
    with tempfile.NamedTemporaryFile("r") as report:
        subprocess.run(["/usr/bin/time", "--format=%M", f"--output={report.name}", *command],
                       check=True, stdout=subprocess.DEVNULL)
        return int(report.read()) * 1024 / 1e6


def measure(commands: list[list[str]], runs: list[int]) -> list[Measurement]:
    """Each command has its own number of runs. They take turns, so a change in load falls on all alike."""
    peaks = [peak_mb_of(command) for command in commands]  # This also warms the file cache.
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(max(runs)):
        for command, wanted, taken in zip(commands, runs, times):
            if len(taken) < wanted:
                taken.append(seconds_of(command))
    return [Measurement(statistics.median(taken), peak) for taken, peak in zip(times, peaks)]
