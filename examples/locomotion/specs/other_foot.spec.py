"""A stop begins as the left foot lands. These begin on the right, so that the game waits half as long for one."""

ANIMATIONS = [
    {"name": f"{kind}_stop_mirrored", "source": {"clip": f"moves.spec.py#{kind}_stop", "mirror": True}}
    for kind in ("walk", "run")
]
