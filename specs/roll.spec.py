"""A forward roll. Angles blend as plain numbers, so the hips turn right over from 0 to 360. Avoidance keeps the back
out of the floor.
"""

ANIMATION = {
    "name": "roll",
    "duration_frames": 46,
    "conventions": {"hip_height": 0.95, "pose_at": "end"},
    "poses": {
        "stand": {
            "Hips": {},
            "Spine": {}, "Chest": {}, "Head": {},
            "UpperArmL": {}, "LowerArmL": {"pitch": 14},
            "UpperArmR": {}, "LowerArmR": {"pitch": 14},
            "UpperLegL": {}, "LowerLegL": {}, "FootL": {},
            "UpperLegR": {}, "LowerLegR": {}, "FootR": {},
        },
        "gather": {
            "Hips": {"pitch": 48, "location": [0, 0.02, -0.3]},
            "Spine": {"pitch": 20}, "Chest": {"pitch": 12}, "Head": {"pitch": -20},
            "UpperArmL": {"pitch": 70, "roll": -8}, "LowerArmL": {"pitch": 40},
            "UpperArmR": {"pitch": 70, "roll": 8}, "LowerArmR": {"pitch": 40},
            "UpperLegL": {"pitch": 100}, "LowerLegL": {"pitch": 96}, "FootL": {"pitch": 42},
            "UpperLegR": {"pitch": 100}, "LowerLegR": {"pitch": 96}, "FootR": {"pitch": 42},
        },
        "dive": {
            "Hips": {"pitch": 108, "location": [0, 0.4, -0.2]},
            "Spine": {"pitch": 26}, "Chest": {"pitch": 22}, "Head": {"pitch": 36},
            "UpperArmL": {"pitch": 125, "roll": -16}, "LowerArmL": {"pitch": 45},
            "UpperArmR": {"pitch": 125, "roll": 16}, "LowerArmR": {"pitch": 45},
            "UpperLegL": {"pitch": 88}, "LowerLegL": {"pitch": 32}, "FootL": {"pitch": -10},
            "UpperLegR": {"pitch": 88}, "LowerLegR": {"pitch": 32}, "FootR": {"pitch": -10},
        },
        "shoulders": {
            "Hips": {"pitch": 190, "location": [0, 0.95, -0.36]},
            "Spine": {"pitch": 32}, "Chest": {"pitch": 28}, "Head": {"pitch": 46},
            "UpperArmL": {"pitch": 95, "roll": -22}, "LowerArmL": {"pitch": 100},
            "UpperArmR": {"pitch": 95, "roll": 22}, "LowerArmR": {"pitch": 100},
            "UpperLegL": {"pitch": 88, "roll": -5}, "LowerLegL": {"pitch": 85}, "FootL": {"pitch": -25},
            "UpperLegR": {"pitch": 88, "roll": 5}, "LowerLegR": {"pitch": 85}, "FootR": {"pitch": -25},
        },
        "back": {
            "Hips": {"pitch": 268, "location": [0, 1.42, -0.76]},
            "UpperArmL": {"pitch": 50, "roll": -22}, "LowerArmL": {"pitch": 80},
            "UpperArmR": {"pitch": 50, "roll": 22}, "LowerArmR": {"pitch": 80},
            "UpperLegL": {"pitch": 102, "roll": -6}, "LowerLegL": {"pitch": 118}, "FootL": {"pitch": -10},
            "UpperLegR": {"pitch": 102, "roll": 6}, "LowerLegR": {"pitch": 118}, "FootR": {"pitch": -10},
        },
        "feet": {
            "Hips": {"pitch": 352, "location": [0, 1.72, -0.64]},
            "Spine": {"pitch": 30}, "Chest": {"pitch": 22}, "Head": {"pitch": -8},
            "UpperArmL": {"pitch": 88, "roll": -16}, "LowerArmL": {"pitch": 30},
            "UpperArmR": {"pitch": 88, "roll": 16}, "LowerArmR": {"pitch": 30},
            "UpperLegL": {"pitch": 112, "roll": -6}, "LowerLegL": {"pitch": 138}, "FootL": {"pitch": 30},
            "UpperLegR": {"pitch": 112, "roll": 6}, "LowerLegR": {"pitch": 138}, "FootR": {"pitch": 30},
        },
        "rising": {
            "Hips": {"pitch": 394, "location": [0, 1.9, -0.32]},
            "Spine": {"pitch": 14}, "Chest": {"pitch": 6}, "Head": {"pitch": -28},
            "UpperArmL": {"pitch": 45, "roll": -12}, "LowerArmL": {"pitch": 45},
            "UpperArmR": {"pitch": 45, "roll": 12}, "LowerArmR": {"pitch": 45},
            "UpperLegL": {"pitch": 92, "roll": -2}, "LowerLegL": {"pitch": 96}, "FootL": {"pitch": 38},
            "UpperLegR": {"pitch": 92, "roll": 2}, "LowerLegR": {"pitch": 96}, "FootR": {"pitch": 38},
        },
        "up": {"base": "stand", "Hips": {"pitch": 360, "location": [0, 2.02, 0]}},
    },
    "phases": [
        {"frames": [0, 0], "pose": "stand"},
        {"frames": [0, 8], "pose": "gather", "timing_curve": "smooth"},
        {"frames": [8, 13], "pose": "dive", "timing_curve": "smooth"},
        {"frames": [13, 18], "pose": "shoulders", "timing_curve": "smooth"},
        {"frames": [18, 23], "pose": "back", "timing_curve": "smooth"},
        {"frames": [23, 28], "pose": "feet", "timing_curve": "smooth"},
        {"frames": [28, 34], "pose": "rising", "timing_curve": "smooth"},
        {"frames": [34, 46], "pose": "up", "timing_curve": "smooth"},
    ],
    "root_motion": "extract",
    "ik_hints": {"body": "avoid"},
}
