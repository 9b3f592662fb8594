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


def measure(commands: list[list[str]], runs: int) -> list[Measurement]:
    """The commands take turns, so a change in the machine's load falls on all alike."""
    peaks = [peak_mb_of(command) for command in commands]  # This also warms the file cache.
    rounds = [[seconds_of(command) for command in commands] for _ in range(runs)]
    return [Measurement(statistics.median(times), peak) for times, peak in zip(zip(*rounds), peaks)]
