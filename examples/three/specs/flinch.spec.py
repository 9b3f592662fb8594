"""A blow to the chest, to add to whatever else is playing. It starts at its worst, so it names its reference."""

ANIMATION = {
    "duration_frames": 15,
    "additive": {"reference": "calm"},
    "poses": {
        "struck": {"Spine": {"pitch": -20}, "Head": {"pitch": 12}},
        "calm": {},
    },
    "phases": [
        {"frames": [0, 3], "pose": "struck"},
        {"frames": [3, 15], "pose": "struck", "timing_curve": "ease_in_out"},
        {"frames": [15, 15], "pose": "calm"},
    ],
    "events": [{"frame": 0, "name": "grunt"}],
}
