"""A lunge. The arm straightens before the body follows, and the free arm swings back to balance it."""

ANIMATION = {
    "name": "sword_thrust",
    "duration_frames": 56,
    "conventions": {"hip_height": 0.95, "pose_at": "end"},
    "poses": {
        "guard": {
            "Hips": {"yaw": -18, "location": [0, 0, -0.08]},
            "Spine": {"pitch": 7}, "Chest": {"pitch": 3, "yaw": 4}, "Head": {"pitch": -6, "yaw": 14},
            "UpperArmL": {"pitch": 16, "roll": -24}, "LowerArmL": {"pitch": 62}, "HandL": {"shape": "fist"},
            "UpperArmR": {"pitch": 22, "roll": 14}, "LowerArmR": {"pitch": 58},
            "HandR": {"roll": 18, "shape": "grip"},
            # The first pose sets the stance: the left foot leads.
            "UpperLegL": {"pitch": 14, "yaw": 8, "roll": -6},
            "UpperLegR": {"pitch": -13, "yaw": -18, "roll": 8},
        },
        "drawn": {
            "base": "guard", "Hips": {"yaw": -36, "location": [0.02, -0.08, -0.11]},
            "Chest": {"yaw": -10}, "Head": {"pitch": -6, "yaw": 44},
            "UpperArmL": {"pitch": 52, "yaw": 10}, "LowerArmL": {"pitch": 40},
            "UpperArmR": {"pitch": -28, "roll": 20}, "LowerArmR": {"pitch": 92}, "HandR": {"roll": 28},
        },
        "aimed": {
            "Hips": {"pitch": 5, "yaw": -2, "location": [0, 0.22, -0.14]},
            "Chest": {"pitch": 3, "yaw": 10}, "Head": {"pitch": -10, "yaw": -8},
            "UpperArmR": {"pitch": 52, "yaw": -10}, "LowerArmR": {"pitch": 42}, "HandR": {"roll": 34},
        },
        "hit": {
            "Hips": {"pitch": 12, "yaw": 16, "location": [0, 0.52, -0.22]},
            "Spine": {"pitch": 10, "yaw": 10}, "Chest": {"pitch": 4, "yaw": 16}, "Head": {"pitch": -20, "yaw": -38},
            "UpperArmL": {"pitch": -42, "roll": -26}, "LowerArmL": {"pitch": 24},
            "UpperArmR": {"pitch": 94, "yaw": -40}, "LowerArmR": {"pitch": 5}, "HandR": {"roll": 38},
        },
        "held": {"base": "hit", "Hips": {"pitch": 13, "yaw": 18, "location": [0, 0.55, -0.24]}},
    },
    "phases": [
        {"frames": [0, 0], "pose": "guard"},
        {"frames": [0, 11], "pose": "drawn", "timing_curve": "smooth"},
        {"frames": [11, 17], "pose": "aimed", "timing_curve": "smooth"},
        {"frames": [17, 22], "pose": "hit", "timing_curve": "smooth"},
        {"frames": [22, 29], "pose": "held", "timing_curve": "smooth"},
        {"frames": [29, 56], "pose": "guard", "timing_curve": "smooth"},
    ],
    "events": [{"frame": 22, "name": "hit"}],
    "ik_hints": {"feet": "step", "body": "avoid"},
}
