"""A boxer's guard. The same wave reaches the hips, the chest and the arms a little later each."""

ANIMATION = {
    "name": "fight_idle",
    "duration_frames": 48,
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "poses": {
        "guard": {
            "Hips": {"yaw": -25, "location": [0, 0, -0.07]},
            "Spine": {"pitch": 8}, "Chest": {"pitch": 6}, "Head": {"pitch": -4, "yaw": 24},
            "UpperArmL": {"pitch": 48, "yaw": 6}, "LowerArmL": {"pitch": 112}, "HandL": {"shape": "fist"},
            "UpperArmR": {"pitch": 40, "yaw": 0}, "LowerArmR": {"pitch": 128}, "HandR": {"yaw": 15, "shape": "fist"},
            # The first pose sets the stance: the left foot leads.
            "UpperLegL": {"pitch": 14, "yaw": 8, "roll": -6},
            "UpperLegR": {"pitch": -13, "yaw": -18, "roll": 8},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "guard"},
    ],
    "procedural_layers": [
        {"type": "bob", "target": "Hips", "amplitude": 0.018, "period_frames": 24},
        {"type": "sway", "target": "Hips", "axis": "yaw", "amplitude_deg": 4, "period_frames": 48},
        {"type": "sway", "target": "Head", "axis": "yaw", "amplitude_deg": -4, "period_frames": 48},
        {"type": "sway", "target": "Chest", "amplitude_deg": -2, "period_frames": 24, "phase_offset": -0.6},
        {"type": "sway", "target": "LowerArmL", "amplitude_deg": 5, "period_frames": 24, "phase_offset": -1.2},
        {"type": "sway", "target": "LowerArmR", "amplitude_deg": 4, "period_frames": 24, "phase_offset": -1.5},
    ],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
