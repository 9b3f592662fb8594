"""A fist in the air, with a hop. The whole body closes before it opens."""

ANIMATION = {
    "name": "cheer",
    "duration_frames": 64,
    "conventions": {"hip_height": 0.95, "pose_at": "end"},
    "poses": {
        "stand": {
            "Hips": {"location": [0, 0, -0.02]},
            "Spine": {}, "Chest": {}, "Head": {},
            "UpperArmL": {}, "LowerArmL": {"pitch": 14}, "HandL": {"shape": "relaxed"},
            "UpperArmR": {}, "LowerArmR": {"pitch": 14}, "HandR": {"shape": "relaxed"},
            "UpperLegL": {"pitch": 5, "yaw": 8, "roll": -3},
            "UpperLegR": {"pitch": -4, "yaw": -8, "roll": 3},
        },
        "gathered": {
            "Hips": {"pitch": 16, "location": [0, -0.06, -0.18]},
            "Spine": {"pitch": 12}, "Chest": {"pitch": 8}, "Head": {"pitch": 6},
            "UpperArmL": {"pitch": -8, "roll": -10}, "LowerArmL": {"pitch": 115}, "HandL": {"shape": "fist"},
            "UpperArmR": {"pitch": -8, "roll": 10}, "LowerArmR": {"pitch": 115}, "HandR": {"shape": "fist"},
        },
        "up": {
            "Hips": {"pitch": -2, "location": [0, 0, 0]},
            "Spine": {"pitch": -6, "roll": -4}, "Chest": {"pitch": -8, "roll": -6}, "Head": {"pitch": -16},
            "UpperArmL": {"pitch": -14, "roll": -22}, "LowerArmL": {"pitch": 100}, "HandL": {"shape": "fist"},
            "UpperArmR": {"pitch": 160, "roll": -22}, "LowerArmR": {"pitch": 14}, "HandR": {"shape": "fist"},
        },
        "down": {
            "base": "up", "Hips": {"pitch": 8, "location": [0, -0.03, -0.13]},
            "Spine": {"pitch": 2}, "Chest": {"pitch": -2, "roll": -3}, "Head": {"pitch": -8},
            "UpperArmR": {"pitch": 132, "roll": -26}, "LowerArmR": {"pitch": 56},
        },
        "proud": {
            "base": "up", "Hips": {"location": [0, 0, -0.02]},
            "UpperArmR": {"pitch": 152, "roll": -24}, "LowerArmR": {"pitch": 24},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "stand"},
        {"frames": [0, 10], "pose": "gathered", "timing_curve": "smooth"},
        {"frames": [10, 18], "pose": "up", "timing_curve": "smooth"},
        {"frames": [18, 27], "pose": "up", "timing_curve": "smooth"},
        {"frames": [27, 32], "pose": "down", "timing_curve": "smooth"},
        {"frames": [32, 42], "pose": "proud", "timing_curve": "smooth"},
        {"frames": [42, 64], "pose": "stand", "timing_curve": "smooth"},
    ],
    "airborne": [[16, 27]],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
