"""A bow. The hips go back as the chest goes forward, and the head is the last to come up."""

ANIMATION = {
    "name": "bow",
    "duration_frames": 62,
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
        "tall": {
            "Hips": {"location": [0, 0.01, -0.01]},
            "Chest": {"pitch": -4}, "Head": {"pitch": -4},
            "UpperArmL": {"pitch": -3},
            "UpperArmR": {"pitch": -3},
        },
        "bowed": {
            "Hips": {"pitch": 28, "location": [0, -0.12, -0.03]},
            "Spine": {"pitch": 10}, "Chest": {"pitch": 5}, "Head": {"pitch": 4},
            "UpperArmL": {"pitch": 14}, "LowerArmL": {"pitch": 22},
            "UpperArmR": {"pitch": 14}, "LowerArmR": {"pitch": 22},
        },
        "deeper": {"base": "bowed", "Hips": {"pitch": 30, "location": [0, -0.13, -0.03]}, "Head": {"pitch": 13}},
        "rising": {
            "Hips": {"pitch": 8, "location": [0, -0.04, -0.02]},
            "Spine": {"pitch": 3}, "Chest": {"pitch": 2}, "Head": {"pitch": 14},
            "UpperArmL": {"pitch": 4},
            "UpperArmR": {"pitch": 4},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "stand"},
        {"frames": [0, 8], "pose": "tall", "timing_curve": "smooth"},
        {"frames": [8, 24], "pose": "bowed", "timing_curve": "smooth"},
        {"frames": [24, 36], "pose": "deeper", "timing_curve": "smooth"},
        {"frames": [36, 50], "pose": "rising", "timing_curve": "smooth"},
        {"frames": [50, 62], "pose": "stand", "timing_curve": "smooth"},
    ],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
