"""A relaxed stand: one pose, kept alive by layers. The smallest useful loop."""

ANIMATION = {
    "name": "idle",
    "duration_frames": 120,
    "fps": 30,
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "poses": {
        # Nobody stands square. The weight is on the right leg, and the left is forward and turned out.
        "stand": {
            "Hips": {"yaw": -8, "roll": -3, "location": [0.025, 0, -0.012]},
            "Spine": {"pitch": 2, "roll": 3},
            "Chest": {"yaw": 3, "roll": 2},
            "Head": {"yaw": 5, "roll": -2},
            "UpperArmL": {"pitch": -5, "roll": -3},
            "UpperArmR": {"pitch": -7, "roll": 1},
            "LowerArmL": {"pitch": 24},
            "LowerArmR": {"pitch": 17},
            "HandL": {"pitch": 10},
            "HandR": {"pitch": 10},
            "UpperLegL": {"pitch": 7, "yaw": 16, "roll": -4},
            "UpperLegR": {"pitch": -3, "yaw": -6, "roll": 5},
        },
    },
    "phases": [{"frames": [0, 120], "pose": "stand"}],
    "procedural_layers": [
        # A breath spreads from the chest: `phase_offset` makes the head and arms follow a little later.
        {"type": "breathing", "target": "Chest", "period_frames": 60, "amplitude_deg": -1.8},
        {"type": "breathing", "target": "Head", "period_frames": 60, "amplitude_deg": 1.4, "phase_offset": -0.6},
        {"type": "sway", "target": "LowerArmL", "period_frames": 60, "amplitude_deg": 2.5, "phase_offset": -1},
        {"type": "sway", "target": "LowerArmR", "period_frames": 60, "amplitude_deg": 2, "phase_offset": -1.3},
        {"type": "bob", "target": "Hips", "period_frames": 60, "amplitude": 0.004},
        {"type": "sway", "target": "Spine", "axis": "roll", "period_frames": 120, "amplitude_deg": 1},
        {"type": "noise", "target": "Head", "axis": "all", "amplitude_deg": 1.2},
    ],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
    "style": {"intent": "idle"},
}
