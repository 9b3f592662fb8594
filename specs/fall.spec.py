"""Falling, for as long as the game needs. Each limb circles on two waves a quarter of a turn apart."""

ANIMATION = {
    "name": "fall",
    "duration_frames": 36,
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "poses": {
        "falling": {
            "Hips": {"pitch": 8, "location": [0, 0, 0.6]},
            "Spine": {"pitch": 4}, "Head": {"pitch": 14},
            "UpperArmL": {"pitch": 25, "roll": -62}, "LowerArmL": {"pitch": 38},
            "HandL": {"pitch": -12, "shape": "open"},
            "UpperArmR": {"pitch": 25, "roll": 62}, "LowerArmR": {"pitch": 38},
            "HandR": {"pitch": -12, "shape": "open"},
            "UpperLegL": {"pitch": 38, "roll": -7}, "LowerLegL": {"pitch": 58}, "FootL": {"pitch": -22},
            "UpperLegR": {"pitch": 12, "roll": 7}, "LowerLegR": {"pitch": 42}, "FootR": {"pitch": -28},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "falling"},
    ],
    "procedural_layers": [
        {"type": "sway", "target": "UpperArmL", "amplitude_deg": 14, "period_frames": 18},
        {"type": "sway", "target": "UpperArmL", "axis": "roll", "amplitude_deg": 12, "period_frames": 18,
         "phase_offset": 1.57},
        {"type": "sway", "target": "UpperArmR", "amplitude_deg": 14, "period_frames": 18, "phase_offset": 1},
        {"type": "sway", "target": "UpperArmR", "axis": "roll", "amplitude_deg": -12, "period_frames": 18,
         "phase_offset": 2.57},
        {"type": "sway", "target": "UpperLegL", "amplitude_deg": 16, "period_frames": 36},
        {"type": "sway", "target": "LowerLegL", "amplitude_deg": 18, "period_frames": 36, "phase_offset": 1},
        {"type": "sway", "target": "UpperLegR", "amplitude_deg": -16, "period_frames": 36},
        {"type": "sway", "target": "LowerLegR", "amplitude_deg": -18, "period_frames": 36, "phase_offset": 1},
        {"type": "sway", "target": "Hips", "axis": "roll", "amplitude_deg": 4, "period_frames": 36},
    ],
    "style": {"intent": "hang"},
    "ik_hints": {"body": "avoid"},
}
