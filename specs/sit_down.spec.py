"""Sitting on a chair. The chest goes forward as the hips go back, and the last hand's breadth is a drop."""

ANIMATION = {
    "name": "sit_down",
    "duration_frames": 46,
    "conventions": {"hip_height": 0.95, "pose_at": "end"},
    "poses": {
        "stand": {
            "Hips": {"location": [0, 0, -0.01]},
            "Spine": {}, "Chest": {}, "Head": {},
            "UpperArmL": {}, "LowerArmL": {"pitch": 14},
            "UpperArmR": {}, "LowerArmR": {"pitch": 14},
            "UpperLegL": {"yaw": 8, "roll": -4},
            "UpperLegR": {"yaw": -8, "roll": 4},
        },
        "glance": {
            "Hips": {"pitch": 8, "location": [0, -0.05, -0.03]},
            "Spine": {"pitch": 6}, "Head": {"pitch": 10, "yaw": -24},
            "UpperArmL": {"pitch": 8, "roll": -5},
            "UpperArmR": {"pitch": 8, "roll": 5},
        },
        "lowering": {
            "Hips": {"pitch": 34, "location": [0, -0.26, -0.32]},
            "Spine": {"pitch": 16}, "Chest": {"pitch": 6}, "Head": {"pitch": -30},
            "UpperArmL": {"pitch": 44, "roll": -10}, "LowerArmL": {"pitch": 40},
            "UpperArmR": {"pitch": 44, "roll": 10}, "LowerArmR": {"pitch": 40},
        },
        "down": {
            "base": "lowering", "Hips": {"pitch": 22, "location": [0, -0.41, -0.43]},
            "Head": {"pitch": -16},
        },
        "seated": {
            "Hips": {"pitch": -6, "location": [0, -0.42, -0.42]},
            "Spine": {"pitch": 10}, "Chest": {"pitch": 6}, "Head": {"pitch": -8},
            "UpperArmL": {"pitch": 22, "roll": -5}, "LowerArmL": {"pitch": 40}, "HandL": {"yaw": -60},
            "UpperArmR": {"pitch": 22, "roll": 5}, "LowerArmR": {"pitch": 40}, "HandR": {"yaw": 60},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "stand"},
        {"frames": [0, 8], "pose": "glance", "timing_curve": "smooth"},
        {"frames": [8, 22], "pose": "lowering", "timing_curve": "smooth"},
        {"frames": [22, 28], "pose": "down", "timing_curve": "smooth"},
        {"frames": [28, 46], "pose": "seated", "timing_curve": "smooth"},
    ],
    "events": [{"frame": 28, "name": "sit"}],
    "style": {"intent": "sit"},
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
