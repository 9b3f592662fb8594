"""A spent trudge. Style words shade a gait, and layers that fit its cycle make the head loll."""

ANIMATION = {
    "name": "walk_weary",
    "duration_frames": 44,
    "loop": True,
    "conventions": {"hip_height": 0.95, "allow": ["bone-missing-on-rig"]},
    "poses": {
        "slump": {
            "Spine": {"pitch": 9}, "Chest": {"pitch": 10}, "Head": {"pitch": 16},
            "ShoulderL": {"pitch": 10}, "UpperArmL": {"pitch": 18}, "LowerArmL": {"pitch": -14},
            "ShoulderR": {"pitch": 10}, "UpperArmR": {"pitch": 18}, "LowerArmR": {"pitch": -14},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "slump"},
    ],
    "gait": {"type": "walk", "speed": 0.65, "step_height": 0.03},
    "style": {"weight": "heavy", "energy": "tired"},
    "procedural_layers": [
        {"type": "sway", "target": "Spine", "axis": "roll", "amplitude_deg": 4, "period_frames": 44,
         "phase_offset": -0.6},
        {"type": "sway", "target": "Head", "axis": "roll", "amplitude_deg": 5, "period_frames": 44,
         "phase_offset": -1.6},
        {"type": "sway", "target": "Head", "amplitude_deg": 3, "period_frames": 22, "phase_offset": -2},
    ],
    "ik_hints": {"body": "avoid"},
}
