"""Waiting in a crouch. Layers of different periods keep one pose from repeating too plainly."""

ANIMATION = {
    "name": "crouch_idle",
    "duration_frames": 120,
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "poses": {
        "low": {
            "Hips": {"pitch": 22, "yaw": -10, "location": [0, -0.17, -0.36]},
            "Spine": {"pitch": 6, "yaw": 3}, "Chest": {"pitch": 3, "yaw": 3}, "Head": {"pitch": -26, "yaw": 4},
            "UpperArmL": {"pitch": 44, "yaw": -30, "roll": -14}, "LowerArmL": {"pitch": 58}, "HandL": {"pitch": 20},
            "UpperArmR": {"pitch": 12, "roll": 24}, "LowerArmR": {"pitch": 44},
            "UpperLegL": {"pitch": 7, "yaw": 16, "roll": -5},
            "UpperLegR": {"pitch": -6, "yaw": -8, "roll": 5},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "low"},
    ],
    "procedural_layers": [
        {"type": "breathing", "target": "Chest", "amplitude_deg": 2, "period_frames": 60},
        {"type": "bob", "target": "Hips", "amplitude": 0.008, "period_frames": 60, "phase_offset": 1},
        {"type": "sway", "target": "Head", "axis": "yaw", "amplitude_deg": 16, "period_frames": 120},
        {"type": "sway", "target": "Spine", "axis": "yaw", "amplitude_deg": 3, "period_frames": 120,
         "phase_offset": -0.6},
    ],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
