"""A left jab. It lands in a fifth of a second, so that it answers a button at once."""

ANIMATION = {
    "name": "light_attack",
    "duration_frames": 20,
    "fps": 30,
    "conventions": {"hip_height": 0.95, "pose_at": "end"},
    "poses": {
        "guard": {
            "Hips": {"yaw": -25, "location": [0, 0, -0.07]},
            "Spine": {"pitch": 9},
            "Chest": {"pitch": 8},
            "Head": {"pitch": -4, "yaw": 24},
            "UpperArmL": {"pitch": 62, "yaw": 4},
            "LowerArmL": {"pitch": 112},
            "UpperArmR": {"pitch": 46, "yaw": 20},
            "LowerArmR": {"pitch": 130},
            "HandL": {"shape": "fist"},
            "HandR": {"shape": "fist"},
            # The left foot leads. No later pose changes the legs, so both feet stay planted.
            "UpperLegL": {"pitch": 13, "yaw": 10, "roll": -8},
            "UpperLegR": {"pitch": -12, "yaw": -15, "roll": 9},
        },
        "loaded": {
            "base": "guard",
            "Hips": {"yaw": -19, "location": [0, -0.015, -0.085]},
            "Head": {"pitch": -4, "yaw": 18},
            "UpperArmL": {"pitch": 54},
            "LowerArmL": {"pitch": 120},
        },
        # The hips and chest turn the shoulder into the blow. The arm and head turn back as far, to stay on line.
        "hit": {
            "base": "guard",
            "Hips": {"pitch": 3, "yaw": -36, "location": [0, 0.09, -0.085]},
            "Spine": {"pitch": 7, "yaw": -8, "roll": -4},
            "Chest": {"pitch": 3, "yaw": -12},
            "Head": {"pitch": -2, "yaw": 50},
            "UpperArmL": {"pitch": 104, "yaw": 52},
            "LowerArmL": {"pitch": 8, "yaw": -60},
            "UpperArmR": {"pitch": 40, "yaw": 26},
            "LowerArmR": {"pitch": 132},
        },
        # The fist comes back sooner than the body does.
        "withdrawn": {
            "base": "guard",
            "Hips": {"pitch": 1, "yaw": -29, "location": [0, 0.04, -0.08]},
            "Head": {"pitch": -4, "yaw": 28},
            "UpperArmL": {"pitch": 62, "yaw": 8},
            "LowerArmL": {"pitch": 112},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "guard"},
        {"name": "load", "frames": [0, 2], "pose": "loaded", "timing_curve": "ease_out"},
        {"name": "strike", "frames": [2, 6], "pose": "hit", "timing_curve": "ease_in_out"},
        # The gap holds the arm out for two frames, long enough to be seen.
        {"name": "withdraw", "frames": [8, 14], "pose": "withdrawn", "timing_curve": "smooth"},
        {"name": "settle", "frames": [14, 20], "pose": "guard", "timing_curve": "smooth"},
    ],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
