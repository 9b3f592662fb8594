"""The clips that each engine plays: every spec, compiled in every mode."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from benchmarks.glb import ClipFile

from .motion import Motion
from .reference import read_motion

ROOT = Path(__file__).resolve().parents[2]
SPECS = [*(ROOT / f"tests/e2e/motions/{name}.spec.py" for name in ("swing", "sway", "snap", "travel")),
         *(ROOT / f"specs/{name}.spec.py" for name in ("walk", "heavy_attack"))]


@dataclass(frozen=True)
class Mode:
    title: str
    tolerance_mm: float
    options: tuple[str, ...] = ()


EVERY_FRAME = Mode("every frame", 0)
MODES = [EVERY_FRAME, Mode("default", 0.1), Mode("no mesh", 0.1, ("--no-mesh",)),
         Mode("optimize", 0.1, ("--optimize",)), Mode("optimize to 0.5", 0.5, ("--optimize",))]


@dataclass(frozen=True)
class Clip:
    name: str
    mode: Mode
    glb: Path
    fps: float
    loops: bool
    reference: Motion


def compile_spec(program: Path, spec: Path, mode: Mode, options: list[str], folder: Path) -> Path:
    glb = folder / f"{spec.name.removesuffix('.spec.py')}_{MODES.index(mode)}.glb"
    subprocess.run([program, "compile", spec, glb, "--tolerance", str(mode.tolerance_mm), *mode.options, *options],
                   check=True, capture_output=True, text=True)
    return glb


def compile_clips(program: Path, options: list[str], folder: Path) -> list[Clip]:
    clips = []
    for spec in SPECS:
        files = {mode: compile_spec(program, spec, mode, options, folder) for mode in MODES}
        reference = read_motion(files[EVERY_FRAME])
        extras = ClipFile(files[EVERY_FRAME]).clip["extras"]
        name = spec.name.removesuffix(".spec.py")
        clips += [Clip(name, mode, glb, extras["fps"], extras["loop"], reference) for mode, glb in files.items()]
    return clips
