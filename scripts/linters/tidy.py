"""Runs clang-tidy on each translation unit of a build folder, but for those that have passed as they are.

A pass is remembered outside the clone, by a hash of all that could change it, so every clone shares it.
"""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CONFIG = ROOT / ".clang-tidy"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "animspec" / "clang-tidy"
JOBS = 2  # A unit can take gigabytes.
OPTIONS = [
    "--quiet",
    f"--config-file={CONFIG}",
    "--checks=-bugprone-suspicious-include",  # A unity unit is nothing but such includes.
    "--extra-arg=-Wno-unknown-warning-option",  # The flags may be meant for GCC.
]


@dataclass(frozen=True)
class Unit:
    file: Path
    directory: Path
    command: list[str]

    @property
    def name(self) -> str:
        """The CMake target for a unity unit, and else the source's path."""
        target = re.search(r"/([^/]+)\.dir/Unity/", str(self.file))
        return target[1] if target else os.path.relpath(self.file, ROOT)

    def belongs_to(self, module: str) -> bool:
        parts = Path(os.path.relpath(self.file.resolve(), ROOT)).parts
        return module in parts[1:] or self.name == f"test_{module}"


def read_units(build: Path) -> list[Unit]:
    entries = json.loads((build / "compile_commands.json").read_text())
    return [Unit(Path(entry["file"]), Path(entry["directory"]), shlex.split(entry["command"])) for entry in entries]


def included_files(unit: Unit) -> list[Path]:
    """The unit's own file too. Empty if it cannot be preprocessed."""
    output = unit.command.index("-o")
    command = unit.command[:output] + unit.command[output + 2:] + ["-M"]
    rule = subprocess.run(command, cwd=unit.directory, capture_output=True, text=True)
    if rule.returncode != 0:
        return []
    words = re.findall(r"(?:\\ |\S)+", rule.stdout.replace("\\\n", " "))
    return [unit.directory / word.replace("\\ ", " ") for word in words[1:]]


def portable_hash(data: bytes) -> bytes:
    return hashlib.sha256(data.replace(os.fsencode(ROOT), b"<root>")).digest()


@functools.cache
def file_hash(path: Path) -> bytes:
    return portable_hash(os.fsencode(path) + b"\0" + path.read_bytes())


@functools.cache
def tidy_version() -> bytes:
    lines = subprocess.check_output(["clang-tidy", "--version"]).splitlines()
    return b"".join(line for line in lines if b"version" in line)


def pass_marker(unit: Unit) -> Path | None:
    files = included_files(unit)
    if not files:
        return None
    digest = hashlib.sha256(tidy_version() + portable_hash(os.fsencode("\0".join(OPTIONS + unit.command))))
    for path in [CONFIG, *files]:
        digest.update(file_hash(path))
    return CACHE / digest.hexdigest()


def remember(marker: Path) -> None:
    try:
        CACHE.mkdir(parents=True, exist_ok=True)
        marker.touch()
    except OSError as error:
        print(f"  not cached: {error}", file=sys.stderr)


def check(build: Path, unit: Unit) -> bool:
    marker = pass_marker(unit)
    if marker and marker.exists():
        print(f"  {unit.name}: unchanged", flush=True)
        return True
    tidy = subprocess.run(["clang-tidy", *OPTIONS, "-p", build, unit.file], capture_output=True, text=True)
    if tidy.returncode != 0:
        print(f"  {unit.name}: failed\n{tidy.stdout}{tidy.stderr}", flush=True)
        return False
    print(f"  {unit.name}: passed", flush=True)
    if marker:
        remember(marker)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a folder with compile_commands.json")
    parser.add_argument("modules", nargs="*", help="check only these, with their tests")
    arguments = parser.parse_args()
    units = read_units(arguments.build)
    if arguments.modules:
        units = [unit for unit in units if any(map(unit.belongs_to, arguments.modules))]
    with ThreadPoolExecutor(JOBS) as pool:
        passes = list(pool.map(functools.partial(check, arguments.build), units))
    return 0 if all(passes) else 1


if __name__ == "__main__":
    sys.exit(main())
