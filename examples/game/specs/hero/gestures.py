"""What the hero's clips share. Editing this file rebuilds the specs that import it, and no others."""

BEAT_FRAMES = 12


def gesture(*poses: dict) -> dict:
    """A clip that leaves a standing pose, reaches each of `poses` a beat apart, and comes back."""
    steps = [{}, *poses, {}]
    last = BEAT_FRAMES * (len(steps) - 1)
    return {
        "duration_frames": last,
        "poses": {f"step{i}": pose for i, pose in enumerate(steps)},
        "phases": [
            {
                "frames": [BEAT_FRAMES * i, min(BEAT_FRAMES * (i + 1), last)],
                "pose": f"step{i}",
                "timing_curve": "ease_in_out",
            }
            for i in range(len(steps))
        ],
        "ik_hints": {"feet": "ground_contact"},
    }
