"""Sitting at ease. The intent `sit` tells the balance rule about the chair."""

ANIMATION = {
    "name": "sit_idle",
    "duration_frames": 150,
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "poses": {
        "seated": {
            "Hips": {"pitch": -6, "location": [0, -0.42, -0.42]},
            "Spine": {"pitch": 10}, "Chest": {"pitch": 6}, "Head": {"pitch": -8},
            "UpperArmL": {"pitch": 22, "roll": -5}, "LowerArmL": {"pitch": 40}, "HandL": {"yaw": -60},
            "UpperArmR": {"pitch": 22, "roll": 5}, "LowerArmR": {"pitch": 40}, "HandR": {"yaw": 60},
            "UpperLegL": {"pitch": 80, "yaw": 8, "roll": -4}, "LowerLegL": {"pitch": 84},
            "UpperLegR": {"pitch": 80, "yaw": -8, "roll": 4}, "LowerLegR": {"pitch": 84},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "seated"},
    ],
    "procedural_layers": [
        {"type": "breathing", "target": "Chest", "amplitude_deg": 1.8, "period_frames": 75},
        {"type": "sway", "target": "Head", "axis": "yaw", "amplitude_deg": 12, "period_frames": 150},
        {"type": "sway", "target": "Spine", "axis": "roll", "amplitude_deg": 1.5, "period_frames": 150,
         "phase_offset": 1},
        {"type": "noise", "target": "Head", "amplitude_deg": 3},
    ],
    "style": {"intent": "sit"},
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
