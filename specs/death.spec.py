"""Shot from the front. Poses act the blow and the giving knees, and then a ragdoll falls as a body does."""

ANIMATION = {
    "name": "death",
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
        "struck": {
            "Hips": {"pitch": -5, "location": [0, -0.07, -0.04]},
            "Spine": {"pitch": -10}, "Chest": {"pitch": -10}, "Head": {"pitch": 16, "yaw": 12},
            "UpperArmL": {"pitch": 14, "roll": -30}, "LowerArmL": {"pitch": 52},
            "UpperArmR": {"pitch": 26, "roll": 18}, "LowerArmR": {"pitch": 52},
        },
        "giving": {
            "Hips": {"pitch": -18, "yaw": 10, "location": [0.02, -0.17, -0.17]},
            "Spine": {"pitch": -6}, "Chest": {"pitch": -2}, "Head": {"pitch": 14, "yaw": -10},
            "UpperArmL": {"pitch": 30, "roll": -36}, "LowerArmL": {"pitch": 44},
            "UpperArmR": {"pitch": 20, "roll": 26}, "LowerArmR": {"pitch": 44},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "stand"},
        {"frames": [0, 4], "pose": "struck", "timing_curve": "ease_out"},
        {"frames": [4, 15], "pose": "giving", "timing_curve": "ease_in"},
    ],
    "ragdoll": {"start_frame": 14, "bone": "Chest", "impulse": [0, -50, 0]},
    "ik_hints": {"feet": "step", "body": "avoid"},
}
