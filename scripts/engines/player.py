"""Runs a script inside an engine. It reads a JSON list of jobs, and writes a JSON list of what it played."""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from .clips import Clip
from .motion import Motion

TIMEOUT_SECONDS = 600


@dataclass(frozen=True)
class Playback:
    motion: Motion
    loops: bool | None = None  # None if the engine's importer does not decide that.


def environment_for(engine: str, home: Path) -> dict[str, str]:
    """With a home of its own, the engine neither reads nor changes the user's settings."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "PYTHON"))}
    # Debian's Blender takes its library from the first Python on PATH, which must be the one installed beside it.
    beside_engine = Path(shutil.which(engine) or engine).parent
    return {**kept, "HOME": str(home), "PATH": os.pathsep.join([str(beside_engine), *os.get_exec_path()])}


def run_engine(command: list[str], folder: Path) -> str:
    """Gives what the engine printed."""
    return subprocess.run(command, cwd=folder, env=environment_for(command[0], folder), check=True, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=TIMEOUT_SECONDS).stdout


def run_player(command: list[str], clips: list[Clip], folder: Path) -> list[Playback]:
    jobs = [{"file": clip.glb.name, "fps": clip.fps, "frames": len(clip.reference)} for clip in clips]
    (folder / "jobs.json").write_text(json.dumps(jobs))
    log = run_engine(command, folder)
    if not (folder / "played.json").exists():  # Godot exits with 0 after an error in a script.
        raise FileNotFoundError(f"{command[0]} played nothing:\n{log}")
    return [Playback(**played) for played in json.loads((folder / "played.json").read_text())]
