"""A straight right. The hips turn first and the fist arrives last, while the head keeps facing its mark."""

ANIMATION = {
    "name": "cross",
    "duration_frames": 32,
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
        "loaded": {
            "base": "guard", "Hips": {"yaw": -34, "location": [0.02, -0.04, -0.1]},
            "Chest": {"pitch": 6, "yaw": -8}, "Head": {"pitch": -4, "yaw": 40},
        },
        "driving": {
            "Hips": {"pitch": 3, "yaw": -4, "location": [0, 0.05, -0.11]},
            "Chest": {"pitch": 6, "yaw": 2}, "Head": {"pitch": -6, "yaw": 2},
            "UpperArmR": {"pitch": 38, "yaw": 6, "roll": 14}, "LowerArmR": {"pitch": 118},
        },
        "hit": {
            "base": "guard", "Hips": {"pitch": 6, "yaw": 12, "location": [-0.02, 0.13, -0.1]},
            "Spine": {"pitch": 9, "yaw": 12}, "Chest": {"pitch": 5, "yaw": 16}, "Head": {"pitch": -12, "yaw": -36},
            "UpperArmL": {"pitch": 22, "yaw": -20}, "LowerArmL": {"pitch": 128},
            "UpperArmR": {"pitch": 106, "yaw": -36}, "LowerArmR": {"pitch": 8}, "HandR": {"yaw": 70},
        },
        "through": {
            "base": "hit", "Hips": {"pitch": 7, "yaw": 15, "location": [-0.02, 0.15, -0.11]},
            "Chest": {"pitch": 6, "yaw": 19},
            "LowerArmR": {"pitch": 14},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "guard"},
        {"frames": [0, 6], "pose": "loaded", "timing_curve": "ease_in_out"},
        {"frames": [6, 9], "pose": "driving", "timing_curve": "ease_in"},
        {"frames": [9, 12], "pose": "hit", "timing_curve": "linear"},
        {"frames": [12, 16], "pose": "through", "timing_curve": "ease_out"},
        {"frames": [16, 32], "pose": "guard", "timing_curve": "ease_in_out"},
    ],
    "events": [{"frame": 12, "name": "hit"}],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
