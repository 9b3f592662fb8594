"""Who knows? The pose is held for a moment, and still drifts, since a dead hold looks frozen."""

ANIMATION = {
    "name": "shrug",
    "duration_frames": 40,
    "conventions": {"hip_height": 0.95, "pose_at": "end", "allow": ["bone-missing-on-rig"]},
    "poses": {
        "stand": {
            "Hips": {"location": [0, 0, -0.02]},
            "Spine": {}, "Chest": {}, "Head": {},
            "UpperArmL": {}, "LowerArmL": {"pitch": 14}, "ShoulderL": {}, "HandL": {"shape": "relaxed"},
            "UpperArmR": {}, "LowerArmR": {"pitch": 14}, "ShoulderR": {}, "HandR": {"shape": "relaxed"},
            "UpperLegL": {"pitch": 5, "yaw": 8, "roll": -3},
            "UpperLegR": {"pitch": -4, "yaw": -8, "roll": 3},
        },
        "shrug": {
            "Hips": {"location": [0, -0.01, -0.01]},
            "Chest": {"pitch": -3}, "Head": {"pitch": 0, "roll": 11},
            "ShoulderL": {"roll": -18}, "UpperArmL": {"pitch": 6, "yaw": 42, "roll": 8}, "LowerArmL": {"pitch": 92},
            "HandL": {"pitch": -24, "yaw": 65, "shape": "open"},
            "ShoulderR": {"roll": 18}, "UpperArmR": {"pitch": 6, "yaw": -42, "roll": -8}, "LowerArmR": {"pitch": 92},
            "HandR": {"pitch": -24, "yaw": -65, "shape": "open"},
        },
        "drift": {
            "base": "shrug",
            "Head": {"pitch": -2, "roll": 14},
            "ShoulderL": {"roll": -20}, "UpperArmL": {"pitch": 6, "yaw": 50, "roll": 8},
            "ShoulderR": {"roll": 20}, "UpperArmR": {"pitch": 6, "yaw": -50, "roll": -8},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "stand"},
        {"frames": [0, 9], "pose": "shrug", "timing_curve": "overshoot"},
        {"frames": [9, 24], "pose": "drift", "timing_curve": "smooth"},
        {"frames": [24, 40], "pose": "stand", "timing_curve": "ease_in_out"},
    ],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
