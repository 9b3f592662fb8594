"""Rising from a chair. Nobody can do it without first bringing the head over the feet."""

ANIMATION = {
    "name": "stand_up",
    "duration_frames": 40,
    "conventions": {"hip_height": 0.95, "pose_at": "end"},
    "poses": {
        "seated": {
            "Hips": {"pitch": -6, "location": [0, -0.42, -0.42]},
            "Spine": {"pitch": 10}, "Chest": {"pitch": 6}, "Head": {"pitch": -8},
            "UpperArmL": {"pitch": 22, "roll": -5}, "LowerArmL": {"pitch": 40}, "HandL": {"yaw": -60},
            "UpperArmR": {"pitch": 22, "roll": 5}, "LowerArmR": {"pitch": 40}, "HandR": {"yaw": 60},
            "UpperLegL": {"pitch": 80, "yaw": 8, "roll": -4}, "LowerLegL": {"pitch": 84},
            "UpperLegR": {"pitch": 80, "yaw": -8, "roll": 4}, "LowerLegR": {"pitch": 84},
        },
        "forward": {
            "Hips": {"pitch": 26, "location": [0, -0.4, -0.42]},
            "Spine": {"pitch": 20}, "Chest": {"pitch": 8}, "Head": {"pitch": -26},
            "UpperArmL": {"pitch": 30, "roll": -10}, "LowerArmL": {"pitch": 70},
            "UpperArmR": {"pitch": 30, "roll": 10}, "LowerArmR": {"pitch": 70},
            "UpperLegL": {"pitch": 92, "yaw": 8, "roll": -4}, "LowerLegL": {"pitch": 84},
            "UpperLegR": {"pitch": 92, "yaw": -8, "roll": 4}, "LowerLegR": {"pitch": 84},
        },
        "lifting": {
            "Hips": {"pitch": 34, "location": [0, -0.19, -0.26]},
            "Spine": {"pitch": 16}, "Chest": {"pitch": 6}, "Head": {"pitch": -30},
            "UpperArmL": {"pitch": 44, "roll": -10}, "LowerArmL": {"pitch": 40},
            "UpperArmR": {"pitch": 44, "roll": 10}, "LowerArmR": {"pitch": 40},
        },
        "stand": {
            "Hips": {"location": [0, 0, -0.01]},
            "Spine": {}, "Chest": {}, "Head": {},
            "UpperArmL": {}, "LowerArmL": {"pitch": 14}, "HandL": {},
            "UpperArmR": {}, "LowerArmR": {"pitch": 14}, "HandR": {},
            # Legs that stayed bent would keep the hips down.
            "UpperLegL": {"yaw": 8, "roll": -4}, "LowerLegL": {},
            "UpperLegR": {"yaw": -8, "roll": 4}, "LowerLegR": {},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "seated"},
        {"frames": [0, 12], "pose": "forward", "timing_curve": "smooth"},
        {"frames": [12, 21], "pose": "lifting", "timing_curve": "smooth"},
        {"frames": [21, 40], "pose": "stand", "timing_curve": "smooth"},
    ],
    "style": {"intent": "sit"},
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
