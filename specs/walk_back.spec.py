"""Backing away, warily. A gait goes in any direction while the body faces ahead."""

ANIMATION = {
    "name": "walk_back",
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "poses": {
        "wary": {
            "Hips": {"location": [0, 0, -0.03]},
            "Spine": {"pitch": 4}, "Head": {"pitch": -2},
            "UpperArmL": {"pitch": 12}, "LowerArmL": {"pitch": 35},
            "UpperArmR": {"pitch": 12}, "LowerArmR": {"pitch": 35},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "wary"},
    ],
    "gait": {"type": "walk", "speed": 0.9, "direction_deg": 180},
    "ik_hints": {"body": "avoid"},
}
