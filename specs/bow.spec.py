"""A bow with a hand on the heart. `touch` finds the chest of whoever plays it."""

ANIMATION = {
    "name": "bow",
    "duration_frames": 64,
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
        "tall": {"Hips": {"location": [0, 0.01, -0.01]}, "Chest": {"pitch": -4}, "Head": {"pitch": -4}},
        "bowed": {
            "Hips": {"pitch": 26, "location": [0, -0.11, -0.03]},
            "Spine": {"pitch": 12}, "Chest": {"pitch": 7}, "Head": {"pitch": 13},
            "UpperArmL": {"pitch": -10, "roll": -14}, "LowerArmL": {"pitch": 22},
        },
        "deeper": {"base": "bowed", "Hips": {"pitch": 28, "location": [0, -0.12, -0.03]}, "Head": {"pitch": 13}},
    },
    "phases": [
        {"frames": [0, 0], "pose": "stand"},
        {"frames": [0, 10], "pose": "tall", "timing_curve": "smooth"},
        {"frames": [10, 28], "pose": "bowed", "timing_curve": "smooth"},
        {"frames": [28, 40], "pose": "deeper", "timing_curve": "smooth"},
        {"frames": [40, 64], "pose": "stand", "timing_curve": "smooth"},
        {"frames": [0, 64], "timing_curve": "ease_in_out", "ik_targets": {
            "ik_hand_R": [
                {"frame": 0, "ikfk": 0},
                {"frame": 18, "touch": "hip_R"},
                {"frame": 46, "touch": "hip_R"},
                {"frame": 64, "ikfk": 0},
            ],
        }},
    ],
    "ik_hints": {"feet": "ground_contact", "hands": "target_position", "body": "avoid"},
}
