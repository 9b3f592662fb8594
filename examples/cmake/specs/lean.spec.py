ANIMATION = {
    "duration_frames": 30,
    "loop": True,
    "poses": {"stand": {}, "lean": {"Spine": {"pitch": 12}}},
    "phases": [
        {"frames": [0, 15], "pose": "stand", "timing_curve": "ease_in_out"},
        {"frames": [15, 30], "pose": "lean", "timing_curve": "ease_in_out"},
    ],
}
