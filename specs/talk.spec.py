"""Explaining something. The hands beat on the stressed words, and noise keeps the head from settling."""

ANIMATION = {
    "name": "talk",
    "duration_frames": 120,
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "poses": {
        "open": {
            "Hips": {"yaw": -4, "roll": 2, "location": [-0.02, 0, -0.02]},
            "Chest": {"yaw": 4}, "Head": {"roll": -3},
            "UpperArmL": {"pitch": 6, "yaw": 14}, "LowerArmL": {"pitch": 48},
            "HandL": {"yaw": 20, "shape": "relaxed"},
            "UpperArmR": {"pitch": 12, "yaw": -16}, "LowerArmR": {"pitch": 82},
            "HandR": {"pitch": -10, "yaw": -40, "shape": "relaxed"},
            "UpperLegL": {"pitch": 4, "yaw": 10, "roll": -3},
            "UpperLegR": {"pitch": -3, "yaw": -12, "roll": 4},
        },
        "lift": {
            "Chest": {"pitch": -2, "yaw": 6}, "Head": {"pitch": -5, "roll": -2},
            "UpperArmR": {"pitch": 18, "yaw": -8}, "LowerArmR": {"pitch": 104}, "HandR": {"pitch": 8, "yaw": -25},
        },
        "beat": {
            "Chest": {"pitch": 4, "yaw": 2}, "Head": {"pitch": 6, "yaw": -4},
            "UpperArmR": {"pitch": 20, "yaw": -26}, "LowerArmR": {"pitch": 66},
            "HandR": {"pitch": -22, "yaw": -60, "shape": "open"},
        },
        "both": {
            "Hips": {"yaw": 3, "roll": -2, "location": [0.02, 0, -0.02]},
            "Chest": {"pitch": -2, "yaw": -3}, "Head": {"pitch": -3, "yaw": 6, "roll": 5},
            "UpperArmL": {"pitch": 14, "yaw": 10}, "LowerArmL": {"pitch": 96},
            "HandL": {"pitch": 6, "yaw": 30, "shape": "relaxed"},
            "UpperArmR": {"pitch": 14, "yaw": -10}, "LowerArmR": {"pitch": 96},
            "HandR": {"pitch": 6, "yaw": -30, "shape": "relaxed"},
        },
        "wide": {
            "Chest": {"pitch": 3, "yaw": -2}, "Head": {"pitch": 4, "yaw": 3, "roll": 7},
            "UpperArmL": {"pitch": 14, "yaw": 36, "roll": -6}, "LowerArmL": {"pitch": 74},
            "HandL": {"pitch": -20, "yaw": 65, "shape": "open"},
            "UpperArmR": {"pitch": 14, "yaw": -36, "roll": 6}, "LowerArmR": {"pitch": 74},
            "HandR": {"pitch": -20, "yaw": -65, "shape": "open"},
        },
        "easing": {
            "Chest": {"pitch": 1}, "Head": {"yaw": -3},
            "UpperArmL": {"pitch": 4, "yaw": 10}, "LowerArmL": {"pitch": 40},
            "HandL": {"yaw": 15, "shape": "relaxed"},
            "UpperArmR": {"pitch": 10, "yaw": -18}, "LowerArmR": {"pitch": 70},
            "HandR": {"pitch": -6, "yaw": -40, "shape": "relaxed"},
        },
    },
    "phases": [
        {"frames": [0, 14], "pose": "open", "timing_curve": "smooth"},
        {"frames": [14, 21], "pose": "lift", "timing_curve": "smooth"},
        {"frames": [21, 33], "pose": "beat", "timing_curve": "smooth"},
        {"frames": [33, 39], "pose": "lift", "timing_curve": "smooth"},
        {"frames": [39, 62], "pose": "beat", "timing_curve": "smooth"},
        {"frames": [62, 72], "pose": "both", "timing_curve": "smooth"},
        {"frames": [72, 98], "pose": "wide", "timing_curve": "smooth"},
        {"frames": [98, 120], "pose": "easing", "timing_curve": "smooth"},
    ],
    "procedural_layers": [
        {"type": "noise", "target": "Head", "axis": "all", "amplitude_deg": 3, "frequency": 1},
        {"type": "breathing", "target": "Spine", "amplitude_deg": 1, "period_frames": 60},
    ],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
