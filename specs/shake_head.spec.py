"""No. A wave that fades in and out needs no poses at all."""

ANIMATION = {
    "name": "shake_head",
    "duration_frames": 40,
    "conventions": {"hip_height": 0.95},
    "procedural_layers": [
        {"type": "sway", "target": "Head", "axis": "yaw", "amplitude_deg": 20, "period_frames": 13, "fade_frames": 10},
        {"type": "sway", "target": "Head", "amplitude_deg": 7, "period_frames": 80},
    ],
    "additive": True,
    "ik_hints": {"body": "avoid"},
}
