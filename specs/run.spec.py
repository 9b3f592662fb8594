"""A run in place, generated from the rig's own legs. Move the character at `speed` and its feet do not slide."""

ANIMATION = {
    "name": "run",
    "duration_frames": 22,  # One cycle: a step with each foot.
    "fps": 30,
    "loop": True,
    "conventions": {"neutral": "standing", "hip_height": 0.95},
    "gait": {"type": "run", "speed": 3.4, "step_height": 0.28},
    # Poses add to the gait.
    "poses": {
        "carriage": {
            "Hips": {"pitch": 3, "location": [0, 0.05, 0.025]},
            "UpperArmL": {"yaw": -10},
            "UpperArmR": {"yaw": 10},
            "LowerArmL": {"pitch": 16},
            "LowerArmR": {"pitch": 16},
        },
    },
    "phases": [{"frames": [0, 22], "pose": "carriage"}],
    "style": {"weight": "medium", "intent": "locomotion"},
    "ik_hints": {"body": "avoid"},
}
