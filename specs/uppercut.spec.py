"""An uppercut. The body sinks to gather, and the legs drive the fist up."""

ANIMATION = {
    "name": "uppercut",
    "duration_frames": 38,
    "conventions": {"hip_height": 0.95, "pose_at": "end"},
    "poses": {
        "guard": {
            "Hips": {"yaw": -25, "location": [0, 0, -0.07]},
            "Spine": {"pitch": 8}, "Chest": {"pitch": 6}, "Head": {"pitch": -4, "yaw": 24},
            "UpperArmL": {"pitch": 48, "yaw": 6}, "LowerArmL": {"pitch": 112}, "HandL": {"shape": "fist"},
            "UpperArmR": {"pitch": 40, "yaw": 0}, "LowerArmR": {"pitch": 128}, "HandR": {"yaw": 15, "shape": "fist"},
            # The first pose sets the stance: the left foot leads.
            "UpperLegL": {"pitch": 14, "yaw": 8, "roll": -6},
            "UpperLegR": {"pitch": -13, "yaw": -18, "roll": 8},
        },
        "sunk": {
            "base": "guard", "Hips": {"pitch": 12, "yaw": -38, "location": [0.04, -0.04, -0.22]},
            "Spine": {"pitch": 14, "roll": 6}, "Chest": {"pitch": 8, "yaw": -10}, "Head": {"pitch": -24, "yaw": 42},
            "UpperArmR": {"pitch": -8, "roll": 12}, "LowerArmR": {"pitch": 92},
        },
        "hit": {
            "base": "guard", "Hips": {"yaw": 8, "location": [-0.01, 0.1, -0.06]},
            "Spine": {"pitch": 2, "yaw": 10}, "Chest": {"pitch": -4, "yaw": 14}, "Head": {"pitch": -2, "yaw": -28},
            "UpperArmL": {"pitch": 30, "yaw": 4}, "LowerArmL": {"pitch": 108},
            "UpperArmR": {"pitch": 72, "yaw": -16}, "LowerArmR": {"pitch": 88},
        },
        "through": {
            "base": "hit", "Hips": {"pitch": -3, "yaw": 16, "location": [-0.02, 0.12, -0.03]},
            "Spine": {"pitch": -4, "yaw": 12, "roll": -4}, "Chest": {"pitch": -8, "yaw": 18, "roll": -4},
            "Head": {"yaw": -38},
            "UpperArmR": {"pitch": 112, "yaw": -26}, "LowerArmR": {"pitch": 62},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "guard"},
        {"frames": [0, 9], "pose": "sunk", "timing_curve": "ease_in_out"},
        {"frames": [9, 14], "pose": "hit", "timing_curve": "ease_in"},
        {"frames": [14, 19], "pose": "through", "timing_curve": "ease_out"},
        {"frames": [19, 38], "pose": "guard", "timing_curve": "ease_in_out"},
    ],
    "events": [{"frame": 14, "name": "hit"}],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
