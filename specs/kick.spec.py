"""A front kick. The knee lifts before the shin snaps out, and the trunk leans back against it."""

ANIMATION = {
    "name": "kick",
    "duration_frames": 42,
    "conventions": {"hip_height": 0.95, "pose_at": "end"},
    "poses": {
        "guard": {
            "Hips": {"yaw": -25, "location": [0, 0, -0.07]},
            "Spine": {"pitch": 8}, "Chest": {"pitch": 6}, "Head": {"pitch": -4, "yaw": 24},
            "UpperArmL": {"pitch": 48, "yaw": 6}, "LowerArmL": {"pitch": 112}, "HandL": {"shape": "fist"},
            "UpperArmR": {"pitch": 40, "yaw": 0}, "LowerArmR": {"pitch": 128}, "HandR": {"yaw": 15, "shape": "fist"},
            # The first pose sets the stance: the left foot leads.
            "UpperLegL": {"pitch": 14, "yaw": 8, "roll": -6},
            "UpperLegR": {"pitch": -13, "yaw": -18, "roll": 8}, "LowerLegR": {}, "FootR": {},
        },
        "weight": {
            "base": "guard", "Hips": {"yaw": -16, "location": [-0.05, 0.12, -0.09]},
            "Head": {"pitch": -4, "yaw": 16},
            "UpperArmR": {"pitch": 44, "yaw": 22},
            "UpperLegL": {"pitch": 10, "yaw": 4, "roll": -4},
        },
        "chamber": {
            "Hips": {"pitch": -8, "yaw": 6, "location": [-0.07, 0.19, -0.05]},
            "Spine": {"pitch": 12}, "Head": {"pitch": 2, "yaw": -4},
            "UpperArmL": {"pitch": 44, "yaw": -8},
            "UpperArmR": {"pitch": 6, "roll": 14}, "LowerArmR": {"pitch": 100},
            "UpperLegR": {"pitch": 88}, "LowerLegR": {"pitch": 112}, "FootR": {"pitch": -15},
        },
        "hit": {
            "Hips": {"pitch": -24, "yaw": 14, "location": [-0.07, 0.27, -0.05]},
            "Spine": {"pitch": 10}, "Head": {"pitch": 12, "yaw": -12},
            "UpperArmL": {"pitch": 50, "yaw": -20},
            "UpperArmR": {"pitch": -38, "roll": 20}, "LowerArmR": {"pitch": 40},
            "UpperLegR": {"pitch": 76, "yaw": -10}, "LowerLegR": {"pitch": 8}, "FootR": {"pitch": 5},
        },
        "back": {"base": "chamber", "UpperLegR": {"pitch": 66}, "LowerLegR": {"pitch": 104}},
    },
    "phases": [
        {"frames": [0, 0], "pose": "guard"},
        {"frames": [0, 7], "pose": "weight", "timing_curve": "smooth"},
        {"frames": [7, 13], "pose": "chamber", "timing_curve": "smooth"},
        {"frames": [13, 17], "pose": "hit", "timing_curve": "ease_out"},
        {"frames": [19, 25], "pose": "back", "timing_curve": "smooth"},
        {"frames": [25, 42], "pose": "guard", "timing_curve": "smooth"},
    ],
    "events": [{"frame": 17, "name": "hit"}],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
