from tuning import GLANCE_DEGREES

ANIMATION = {
    "duration_frames": 30,
    "loop": True,
    "poses": {"stand": {}, "glance": {"Head": {"yaw": GLANCE_DEGREES}}},
    "phases": [
        {"frames": [0, 15], "pose": "stand", "timing_curve": "ease_in_out"},
        {"frames": [15, 30], "pose": "glance", "timing_curve": "ease_in_out"},
    ],
}
