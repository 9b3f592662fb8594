"""A run in place, generated from the rig's own legs. Move the character at `speed` and its feet do not slide."""

ANIMATION = {
    "name": "run",
    "duration_frames": 22,  # One cycle: a step with each foot. Leave it out for the cycle that suits the rig.
    "fps": 30,
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "gait": {"type": "run", "speed": 3.4},
    # Poses add to the gait.
    "poses": {"carriage": {"Hips": {"pitch": 2}, "Head": {"pitch": -2}}},
    "phases": [{"frames": [0, 22], "pose": "carriage"}],
    "style": {"weight": "medium", "intent": "locomotion"},
    "ik_hints": {"body": "avoid"},
}
