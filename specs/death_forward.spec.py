"""Struck from behind. The ragdoll keeps the speed that the poses gave it, so it pitches onto its face."""

ANIMATION = {
    "name": "death_forward",
    "duration_frames": 66,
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
        "arched": {
            "Hips": {"pitch": 4, "location": [0, 0.09, -0.04]},
            "Spine": {"pitch": -14}, "Chest": {"pitch": -12}, "Head": {"pitch": -22},
            "UpperArmL": {"pitch": -26, "roll": -30}, "LowerArmL": {"pitch": 50}, "HandL": {"shape": "open"},
            "UpperArmR": {"pitch": -26, "roll": 30}, "LowerArmR": {"pitch": 50}, "HandR": {"shape": "open"},
        },
        "toppling": {
            "Hips": {"pitch": 16, "location": [0, 0.26, -0.16]},
            "Spine": {"pitch": 4}, "Chest": {"pitch": 4}, "Head": {"pitch": -8, "yaw": 24},
            "UpperArmL": {"pitch": 30, "roll": -50}, "LowerArmL": {"pitch": 40},
            "UpperArmR": {"pitch": 10, "roll": 36}, "LowerArmR": {"pitch": 40},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "stand"},
        {"frames": [0, 4], "pose": "arched", "timing_curve": "ease_out"},
        {"frames": [4, 13], "pose": "toppling", "timing_curve": "ease_in"},
    ],
    "ragdoll": {"start_frame": 12, "bone": "Chest", "impulse": [0, 45, 0]},
    "ik_hints": {"feet": "step", "body": "avoid"},
}
