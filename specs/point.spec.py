"""Over there! The eyes find the thing before the arm does."""

ANIMATION = {
    "name": "point",
    "duration_frames": 58,
    "conventions": {"hip_height": 0.95, "pose_at": "end"},
    "poses": {
        "stand": {
            "Hips": {"location": [0, 0, -0.02]},
            "Spine": {}, "Chest": {}, "Head": {},
            "UpperArmL": {}, "LowerArmL": {"pitch": 14},
            "UpperArmR": {}, "LowerArmR": {"pitch": 14}, "HandR": {"shape": "relaxed"},
            "UpperLegL": {"pitch": 5, "yaw": 8, "roll": -3},
            "UpperLegR": {"pitch": -4, "yaw": -8, "roll": 3},
        },
        "seen": {"Head": {"yaw": -32, "pitch": -3}, "UpperArmR": {"pitch": 12}, "LowerArmR": {"pitch": 60}},
        "cocked": {
            "Hips": {"yaw": -4, "location": [0, -0.02, -0.02]},
            "Chest": {"pitch": -3, "yaw": -6}, "Head": {"pitch": -4, "yaw": -12},
            "UpperArmR": {"pitch": 48, "yaw": -20}, "LowerArmR": {"pitch": 112},
            "HandR": {"pitch": -10, "shape": "point"},
        },
        "pointing": {
            "Hips": {"yaw": -4, "location": [0.02, 0.04, -0.03]},
            "Spine": {"pitch": 4}, "Chest": {"pitch": 2, "yaw": 4}, "Head": {"yaw": -30, "pitch": -7},
            "UpperArmL": {"pitch": -10},
            "UpperArmR": {"pitch": 100, "yaw": -32}, "LowerArmR": {"pitch": 6},
            "HandR": {"yaw": 50, "shape": "point"},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "stand"},
        {"frames": [0, 6], "pose": "seen", "timing_curve": "ease_out"},
        {"frames": [6, 12], "pose": "cocked", "timing_curve": "smooth"},
        {"frames": [12, 19], "pose": "pointing", "timing_curve": "overshoot"},
        {"frames": [38, 58], "pose": "stand", "timing_curve": "ease_in_out"},
    ],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
