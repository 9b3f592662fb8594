"""A smile, a tilt of the head and a spoken "hi"."""
ANIMATION = {
    "duration_frames": 75,
    "poses": {
        "calm": {},
        "notice": {"Head": {"pitch": -4}, "morphs": {"surprised": 0.4, "happy": 0, "aa": 0}},
        "h": {"Head": {"roll": 7}, "morphs": {"surprised": 0, "happy": 0.5, "aa": 0.7, "ih": 0}},
        "i": {"morphs": {"aa": 0, "ih": 0.6}},
        "smile": {"Head": {"roll": 9, "pitch": 4}, "morphs": {"happy": 0.9, "ih": 0}},
    },
    "phases": [
        {"frames": [0, 10], "pose": "calm", "timing_curve": "ease_out"},
        {"frames": [10, 22], "pose": "notice", "timing_curve": "ease_in_out"},
        {"frames": [22, 28], "pose": "h", "timing_curve": "ease_in_out"},
        {"frames": [28, 40], "pose": "i", "timing_curve": "ease_in_out"},
        {"frames": [40, 75], "pose": "smile", "timing_curve": "ease_in_out"},
        {"frames": [75, 75], "pose": "calm"},
    ],
}
