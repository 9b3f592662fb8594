"""A spider's walk in place, from the gait generator. spider_step places the same feet with its own keys."""

ANIMATION = {
    "name": "spider_walk",
    "input_armature": "builtin:spider",
    "duration_frames": 20,
    "fps": 30,
    "loop": True,
    # A longer stride would bring neighbouring feet together.
    "gait": {"type": "walk", "speed": 0.36, "step_height": 0.06},
    "procedural_layers": [
        {"type": "sway", "target": "body", "axis": "yaw", "period_frames": 20, "amplitude_deg": 2},
        {"type": "sway", "target": "abdomen", "axis": "roll", "period_frames": 20, "amplitude_deg": 5},
        {"type": "sway", "target": "abdomen", "period_frames": 10, "amplitude_deg": 2, "phase_offset": -1},
    ],
}
