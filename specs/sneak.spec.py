"""A crouching walk. The pose lowers the hips, and the gait still puts each foot where it belongs."""

ANIMATION = {
    "name": "sneak",
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "poses": {
        "low": {
            "Hips": {"pitch": 22, "location": [0, -0.06, -0.24]},
            "Spine": {"pitch": 12}, "Chest": {"pitch": 6}, "Head": {"pitch": -34},
            "UpperArmL": {"pitch": 30, "roll": -12}, "LowerArmL": {"pitch": 45},
            "UpperArmR": {"pitch": 30, "roll": 12}, "LowerArmR": {"pitch": 45},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "low"},
    ],
    "gait": {"type": "walk", "speed": 0.75, "step_height": 0.07},
    "style": {"energy": "calm"},
    "ik_hints": {"body": "avoid"},
}
