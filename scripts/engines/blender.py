"""Plays clips in Blender."""

from pathlib import Path

from .clips import Clip
from .player import Playback, run_player

SCRIPT = str(Path(__file__).with_name("play_in_blender.py"))


def play(clips: list[Clip], folder: Path) -> list[Playback]:
    return run_player(["blender", "--background", "--factory-startup", "--python-exit-code", "1", "--python", SCRIPT],
                      clips, folder)
