"""Side steps to the left, on guard. For the right, make `direction_deg` -90."""

ANIMATION = {
    "name": "strafe",
    "duration_frames": 22,
    "fps": 30,
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "gait": {"type": "walk", "speed": 0.42, "direction_deg": 90, "step_height": 0.06},
    "poses": {
        # This adds to the gait. The feet keep to the ground as the hips go down.
        "guard": {
            "Hips": {"pitch": 6, "location": [0, -0.02, -0.06]},
            "Spine": {"pitch": 5, "roll": -2},
            "Head": {"pitch": -9},
            "UpperArmL": {"pitch": 32, "yaw": -8},
            "UpperArmR": {"pitch": 22, "yaw": 10},
            "LowerArmL": {"pitch": 80},
            "LowerArmR": {"pitch": 92},
        },
    },
    "phases": [{"frames": [0, 22], "pose": "guard"}],
    "style": {"intent": "locomotion"},
    "ik_hints": {"body": "avoid"},
}
