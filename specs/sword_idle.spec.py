"""On guard with a sword in the right hand. The blade leaves a `grip` on the thumb's side."""

ANIMATION = {
    "name": "sword_idle",
    "duration_frames": 72,
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "poses": {
        "guard": {
            "Hips": {"yaw": -18, "location": [0, 0, -0.08]},
            "Spine": {"pitch": 7}, "Chest": {"pitch": 3, "yaw": 4}, "Head": {"pitch": -6, "yaw": 14},
            "UpperArmL": {"pitch": 16, "roll": -24}, "LowerArmL": {"pitch": 62}, "HandL": {"shape": "fist"},
            "UpperArmR": {"pitch": 22, "roll": 14}, "LowerArmR": {"pitch": 58},
            "HandR": {"roll": 18, "shape": "grip"},
            # The first pose sets the stance: the left foot leads.
            "UpperLegL": {"pitch": 14, "yaw": 8, "roll": -6},
            "UpperLegR": {"pitch": -13, "yaw": -18, "roll": 8},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "guard"},
    ],
    "procedural_layers": [
        {"type": "breathing", "target": "Chest", "amplitude_deg": 2, "period_frames": 72},
        {"type": "bob", "target": "Hips", "amplitude": 0.01, "period_frames": 36},
        {"type": "sway", "target": "Hips", "axis": "yaw", "amplitude_deg": 3, "period_frames": 72},
        {"type": "sway", "target": "Head", "axis": "yaw", "amplitude_deg": -3, "period_frames": 72},
        {"type": "sway", "target": "LowerArmR", "amplitude_deg": 4, "period_frames": 36, "phase_offset": -1},
        {"type": "sway", "target": "HandR", "axis": "roll", "amplitude_deg": 4, "period_frames": 36,
         "phase_offset": -1.8},
    ],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
