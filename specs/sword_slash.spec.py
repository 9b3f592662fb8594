"""A level cut, stepping in. Hips, chest, arm and wrist unwind in turn, so the blade trails and then whips through."""

ANIMATION = {
    "name": "sword_slash",
    "duration_frames": 54,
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
        "wound": {
            "base": "guard", "Hips": {"yaw": -40, "location": [0.04, -0.07, -0.11]},
            "Spine": {"pitch": 4, "yaw": -16}, "Chest": {"yaw": -20}, "Head": {"pitch": -4, "yaw": 62},
            "UpperArmL": {"pitch": 58, "yaw": -30}, "LowerArmL": {"pitch": 50},
            "UpperArmR": {"pitch": 30, "yaw": -30, "roll": 62}, "LowerArmR": {"pitch": 92}, "HandR": {"roll": -15},
        },
        "leading": {
            "Hips": {"pitch": 4, "yaw": -6, "location": [0.02, 0.16, -0.14]},
            "Spine": {"pitch": 8, "yaw": -10}, "Chest": {"pitch": 2, "yaw": -12}, "Head": {"pitch": -8, "yaw": 26},
            "UpperArmR": {"pitch": 18, "yaw": -10, "roll": 76}, "LowerArmR": {"pitch": 66},
            "HandR": {"yaw": -40, "roll": -20},
        },
        "hit": {
            "Hips": {"pitch": 8, "yaw": 14, "location": [0, 0.34, -0.17]},
            "Spine": {"pitch": 10, "yaw": 8}, "Chest": {"pitch": 4, "yaw": 10}, "Head": {"pitch": -16, "yaw": -28},
            "UpperArmL": {"pitch": -6, "roll": -34}, "LowerArmL": {"pitch": 66},
            "UpperArmR": {"pitch": 88, "yaw": -28}, "LowerArmR": {"pitch": 14}, "HandR": {"yaw": -75, "roll": 28},
        },
        "through": {
            "Hips": {"pitch": 10, "yaw": 26, "location": [-0.02, 0.43, -0.19]},
            "Spine": {"pitch": 13, "yaw": 18}, "Chest": {"pitch": 6, "yaw": 20}, "Head": {"pitch": -18, "yaw": -48},
            "UpperArmL": {"pitch": -32, "roll": -30}, "LowerArmL": {"pitch": 44},
            "UpperArmR": {"pitch": 78, "yaw": 22}, "LowerArmR": {"pitch": 32}, "HandR": {"yaw": -70, "roll": 30},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "guard"},
        {"frames": [0, 12], "pose": "wound", "timing_curve": "smooth"},
        {"frames": [12, 17], "pose": "leading", "timing_curve": "smooth"},
        {"frames": [17, 20], "pose": "hit", "timing_curve": "smooth"},
        {"frames": [20, 28], "pose": "through", "timing_curve": "smooth"},
        {"frames": [28, 54], "pose": "guard", "timing_curve": "smooth"},
    ],
    "events": [{"frame": 20, "name": "hit"}],
    "ik_hints": {"feet": "step", "body": "avoid"},
}
