"""A sidestep to the right and back. Only the hips are moved, and the feet step after them."""

ANIMATION = {
    "name": "dodge",
    "duration_frames": 48,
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
        "dip": {
            "base": "guard", "Hips": {"yaw": -25, "location": [-0.04, 0, -0.12]},
            "Spine": {"pitch": 11, "roll": 6},
        },
        "aside": {
            "base": "guard", "Hips": {"pitch": 10, "yaw": -14, "roll": 6, "location": [0.5, -0.04, -0.2]},
            "Spine": {"pitch": 14, "roll": 10}, "Chest": {"pitch": 8, "roll": 6},
            "Head": {"pitch": -18, "yaw": 24, "roll": -16},
        },
        "settled": {
            "base": "guard", "Hips": {"pitch": 4, "yaw": -18, "location": [0.52, -0.04, -0.13]},
            "Head": {"pitch": -8, "yaw": 28},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "guard"},
        {"frames": [0, 4], "pose": "dip", "timing_curve": "smooth"},
        {"frames": [4, 16], "pose": "aside", "timing_curve": "smooth"},
        {"frames": [16, 24], "pose": "settled", "timing_curve": "smooth"},
        {"frames": [24, 48], "pose": "guard", "timing_curve": "smooth"},
    ],
    "ik_hints": {"feet": "step", "body": "avoid"},
}
