"""An idle that breathes, blinks and glances aside."""
ANIMATION = {
    "duration_frames": 300,
    "loop": True,
    "poses": {
        "ahead": {"Head": {"yaw": 0}, "morphs": {"relaxed": 0.3, "lookLeft": 0}},
        "aside": {"Head": {"yaw": 6}, "morphs": {"relaxed": 0.3, "lookLeft": 0.6}},
    },
    "phases": [
        {"frames": [0, 140], "pose": "ahead"},
        {"frames": [140, 150], "pose": "ahead", "timing_curve": "ease_in_out"},
        {"frames": [150, 200], "pose": "aside"},
        {"frames": [200, 212], "pose": "aside", "timing_curve": "ease_in_out"},
        {"frames": [212, 300], "pose": "ahead"},
    ],
    "procedural_layers": [
        {"type": "breathing", "target": "Chest", "period_frames": 100, "amplitude_deg": 1.5},
        {"type": "noise", "morph": "relaxed", "amplitude": 0.15},
        {"type": "blink"},
    ],
}
