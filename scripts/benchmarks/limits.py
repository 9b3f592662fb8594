"""The kinds of benchmark. Each measures whole commands, and gives findings to hold against its limits."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from .measure import BARE_PYTHON, Command, measure

Prepare = Callable[[Path], list[str]]  # Writes its inputs to an empty folder, and gives animspec's arguments.

HEADER = ["Work", "Measured", "Limit", "Unit", "From", "Result"]


@dataclass(frozen=True)
class Setting:
    program: Path
    scratch: Path
    runs: int

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def command(self, prepare: Prepare) -> Command:
        return [self.program, *prepare(self.new_folder())]


@dataclass(frozen=True)
class Finding:
    title: str
    figure: float | None  # None if it could not be measured here.
    limit: float
    unit: str
    basis: str
    is_over_memory: bool = False

    def is_over(self) -> bool:
        return self.is_over_memory or (self.figure is not None and self.figure > self.limit)

    def row(self) -> list[str]:
        if self.figure is None:
            return [self.title, "", f"{self.limit:g}", self.unit, self.basis, "skipped"]
        return [self.title, f"{self.figure:#.3g}".rstrip("."), f"{self.limit:g}", self.unit, self.basis,
                "OVER" if self.is_over() else "ok"]


class Benchmark(Protocol):
    def run(self, setting: Setting) -> list[Finding]: ...


@dataclass(frozen=True)
class Case:
    """A command's time, in bare Python starts."""

    title: str
    prepare: Prepare
    most_starts: float
    most_mb: float
    clips: int = 1  # The time is divided by this.
    most_runs: int | None = None  # For a case that takes seconds.

    def run(self, setting: Setting) -> list[Finding]:
        runs = min(setting.runs, self.most_runs or setting.runs)
        start, found = measure([BARE_PYTHON, setting.command(self.prepare)], [setting.runs, runs])
        basis = f"{found.ms:,.1f} / {start.ms:.1f} ms; {found.peak_mb:.0f} MB of {self.most_mb:g}"
        return [Finding(self.title, found.ms / start.ms / self.clips, self.most_starts,
                        "starts" if self.clips == 1 else "starts a clip", basis, found.peak_mb > self.most_mb)]


@dataclass(frozen=True)
class Growth:
    """How time and memory grow from a small input to a large one."""

    title: str
    prepare_small: Prepare
    prepare_large: Prepare
    most_times: float
    most_runs: int = 5

    def run(self, setting: Setting) -> list[Finding]:
        commands = [setting.command(self.prepare_small), setting.command(self.prepare_large)]
        small, large = measure(commands, [min(setting.runs, self.most_runs)] * 2)
        return [Finding(f"{self.title}: time", large.ms / small.ms, self.most_times, "times",
                        f"{large.ms:,.0f} / {small.ms:,.0f} ms"),
                Finding(f"{self.title}: memory", large.peak_mb / small.peak_mb, self.most_times, "times",
                        f"{large.peak_mb:,.0f} / {small.peak_mb:,.0f} MB")]


@dataclass(frozen=True)
class Difference:
    """What a feature costs: the time of a command that uses it, less that of one that does not."""

    title: str
    prepare: Prepare
    prepare_baseline: Prepare
    most_ms: float

    def run(self, setting: Setting) -> list[Finding]:
        commands = [setting.command(self.prepare), setting.command(self.prepare_baseline)]
        full, baseline = measure(commands, [setting.runs] * 2)
        return [Finding(self.title, full.ms - baseline.ms, self.most_ms, "ms added",
                        f"{full.ms:.2f} - {baseline.ms:.2f} ms")]
