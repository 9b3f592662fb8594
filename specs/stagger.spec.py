"""Knocked back two paces. The trunk is thrown first, and the feet hurry to get under it."""

ANIMATION = {
    "name": "stagger",
    "duration_frames": 50,
    "conventions": {"hip_height": 0.95, "pose_at": "end"},
    "poses": {
        "stand": {
            "Hips": {"location": [0, 0, -0.02]},
            "Spine": {}, "Chest": {}, "Head": {},
            "UpperArmL": {}, "LowerArmL": {"pitch": 14},
            "UpperArmR": {}, "LowerArmR": {"pitch": 14},
            "UpperLegL": {"pitch": 5, "yaw": 8, "roll": -3},
            "UpperLegR": {"pitch": -4, "yaw": -8, "roll": 3},
        },
        "struck": {
            "Hips": {"pitch": -4, "location": [0, -0.1, -0.04]},
            "Spine": {"pitch": -10}, "Chest": {"pitch": -10}, "Head": {"pitch": 20},
            "UpperArmL": {"pitch": 34, "roll": -20}, "LowerArmL": {"pitch": 30}, "HandL": {"shape": "open"},
            "UpperArmR": {"pitch": 34, "roll": 20}, "LowerArmR": {"pitch": 30}, "HandR": {"shape": "open"},
        },
        "reeling": {
            "Hips": {"pitch": -4, "yaw": -14, "location": [0.04, -0.48, -0.09]},
            "Spine": {"pitch": -4}, "Chest": {"pitch": -2}, "Head": {"pitch": 4, "yaw": 12},
            "UpperArmL": {"pitch": 62, "roll": -30}, "LowerArmL": {"pitch": 44},
            "UpperArmR": {"pitch": 20, "roll": 52}, "LowerArmR": {"pitch": 44},
        },
        "caught": {
            "Hips": {"pitch": 18, "yaw": -6, "location": [0.02, -0.86, -0.17]},
            "Spine": {"pitch": 14}, "Chest": {"pitch": 8}, "Head": {"pitch": -18},
            "UpperArmL": {"pitch": 36, "roll": -24}, "LowerArmL": {"pitch": 48},
            "UpperArmR": {"pitch": 36, "roll": 24}, "LowerArmR": {"pitch": 48},
        },
        "steady": {
            "base": "stand", "Hips": {"location": [0, -0.8, -0.02]},
            "HandL": {"shape": "relaxed"},
            "HandR": {"shape": "relaxed"},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "stand"},
        {"frames": [0, 4], "pose": "struck", "timing_curve": "ease_out"},
        {"frames": [4, 15], "pose": "reeling", "timing_curve": "linear"},
        {"frames": [15, 29], "pose": "caught", "timing_curve": "ease_out"},
        {"frames": [29, 50], "pose": "steady", "timing_curve": "ease_in_out"},
    ],
    "root_motion": "extract",
    "ik_hints": {"feet": "step", "body": "avoid"},
}
