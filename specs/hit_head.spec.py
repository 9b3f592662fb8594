"""A blow to the jaw. The head goes first and the hips last, and the loose arms are left behind."""

ANIMATION = {
    "name": "hit_head",
    "duration_frames": 32,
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
        "snapped": {"Chest": {"pitch": -5, "yaw": 6}, "Head": {"pitch": -30, "yaw": 44, "roll": 12}},
        "reeling": {
            "Hips": {"yaw": 10, "location": [-0.04, -0.07, -0.06]},
            "Spine": {"pitch": -7, "yaw": 8}, "Chest": {"pitch": -8, "yaw": 12},
            "Head": {"pitch": -12, "yaw": 36, "roll": 8},
            "UpperArmL": {"pitch": 6, "roll": -22}, "LowerArmL": {"pitch": 40},
            "UpperArmR": {"pitch": 30, "roll": 12}, "LowerArmR": {"pitch": 56},
        },
        "sagging": {
            "Hips": {"yaw": 4, "location": [-0.02, -0.04, -0.07]},
            "Spine": {"pitch": 7}, "Chest": {"pitch": 6}, "Head": {"pitch": 16, "yaw": -8},
            "UpperArmL": {"pitch": 8, "roll": -5}, "LowerArmL": {"pitch": 30},
            "UpperArmR": {"pitch": 8, "roll": 5}, "LowerArmR": {"pitch": 30},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "stand"},
        {"frames": [0, 3], "pose": "snapped", "timing_curve": "ease_out"},
        {"frames": [3, 8], "pose": "reeling", "timing_curve": "smooth"},
        {"frames": [8, 18], "pose": "sagging", "timing_curve": "smooth"},
        {"frames": [18, 32], "pose": "stand", "timing_curve": "smooth"},
    ],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
