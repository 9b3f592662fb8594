ANIMATION = {
    "name": "villager_sway",
    "duration_frames": 80,
    "loop": True,
    "poses": {
        "left": {"Spine": {"roll": -3}, "Head": {"yaw": 12}},
        "right": {"Spine": {"roll": 3}, "Head": {"yaw": -12}},
    },
    "phases": [
        {"frames": [0, 40], "pose": "left", "timing_curve": "ease_in_out"},
        {"frames": [40, 80], "pose": "right", "timing_curve": "ease_in_out"},
    ],
}
