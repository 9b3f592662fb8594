"""A heavy landing. It starts at full speed, as an impact does, and the arms and head arrive after the hips."""

ANIMATION = {
    "name": "land",
    "duration_frames": 36,
    "conventions": {"hip_height": 0.95, "pose_at": "end"},
    "poses": {
        "touch": {
            "Hips": {"pitch": 8, "location": [0, -0.02, -0.04]},
            "Spine": {"pitch": 2}, "Head": {"pitch": 8},
            "UpperArmL": {"pitch": 25, "roll": -55}, "LowerArmL": {"pitch": 35},
            "UpperArmR": {"pitch": 25, "roll": 55}, "LowerArmR": {"pitch": 35},
            "UpperLegL": {"pitch": 8, "yaw": 12, "roll": -7},
            "UpperLegR": {"pitch": -4, "yaw": -12, "roll": 7},
        },
        "bottom": {
            "Hips": {"pitch": 34, "location": [0, -0.15, -0.4]},
            "Spine": {"pitch": 12}, "Head": {"pitch": -14},
            "UpperArmL": {"pitch": 48, "roll": -34}, "LowerArmL": {"pitch": 30},
            "UpperArmR": {"pitch": 48, "roll": 34}, "LowerArmR": {"pitch": 30},
        },
        "slumped": {
            "Hips": {"pitch": 38, "location": [0, -0.16, -0.38]},
            "Spine": {"pitch": 20}, "Head": {"pitch": -8},
            "UpperArmL": {"pitch": 52, "roll": -16}, "LowerArmL": {"pitch": 22},
            "UpperArmR": {"pitch": 52, "roll": 16}, "LowerArmR": {"pitch": 22},
        },
        "looking": {
            "Hips": {"pitch": 26, "location": [0, -0.12, -0.24]},
            "Spine": {"pitch": 10}, "Head": {"pitch": -30},
            "UpperArmL": {"pitch": 30, "roll": -12}, "LowerArmL": {"pitch": 45},
            "UpperArmR": {"pitch": 30, "roll": 12}, "LowerArmR": {"pitch": 45},
        },
        "stand": {
            "Hips": {"location": [0, 0, -0.02]},
            "Spine": {}, "Head": {},
            "UpperArmL": {"roll": -3}, "LowerArmL": {"pitch": 14},
            "UpperArmR": {"roll": 3}, "LowerArmR": {"pitch": 14},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "touch"},
        {"frames": [0, 5], "pose": "bottom", "timing_curve": "ease_out"},
        {"frames": [5, 10], "pose": "slumped", "timing_curve": "smooth"},
        {"frames": [10, 20], "pose": "looking", "timing_curve": "smooth"},
        {"frames": [20, 36], "pose": "stand", "timing_curve": "smooth"},
    ],
    "events": [{"frame": 0, "name": "land"}],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
