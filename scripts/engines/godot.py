"""Imports clips into a Godot 3 project, and plays them."""

from pathlib import Path

from .clips import Clip
from .player import Playback, run_engine, run_player

GODOT = "godot3-server"
SCRIPT = str(Path(__file__).with_name("play_in_godot.gd"))

EXPORT_PRESET = """[preset.0]
name="all"
platform="Linux/X11"
runnable=false
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
"""

# By default the importer resamples at 15 fps and then drops keys, which no file can make up for.
IMPORT_SETTINGS = """[remap]
importer="scene"
[params]
animation/fps={fps}
animation/optimizer/enabled=false
"""


def import_clips(clips: list[Clip], folder: Path) -> None:
    (folder / "project.godot").write_text("config_version=4\n")
    (folder / "export_presets.cfg").write_text(EXPORT_PRESET)
    for clip in clips:
        Path(f"{clip.glb}.import").write_text(IMPORT_SETTINGS.format(fps=clip.fps))
    # Godot 3 has no command that only imports. An export imports everything first, and then quits.
    run_engine([GODOT, "--export-pack", "all", "unused.pck"], folder)


def plain_name(name: str) -> str:
    return name.replace("_", "").lower()


def with_joint_names(played: Playback, clip: Clip) -> Playback:
    """Godot 3.2 puts the names of bones in snake case."""
    joints = {plain_name(joint): joint for joint in clip.reference[0]}
    motion = [{joints[plain_name(bone)]: transform for bone, transform in pose.items()} for pose in played.motion]
    return Playback(motion, played.loops)


def play(clips: list[Clip], folder: Path) -> list[Playback]:
    import_clips(clips, folder)
    return list(map(with_joint_names, run_player([GODOT, "--script", SCRIPT], clips, folder), clips))
