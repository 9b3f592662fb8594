"""Applause. Each palm names the other, so they meet on any body, and an offset parts them."""

ANIMATION = {
    "name": "clap",
    "duration_frames": 12,
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "poses": {
        "glad": {
            "Hips": {"location": [0, 0, -0.02]},
            "Spine": {}, "Chest": {}, "Head": {"pitch": -4, "roll": 3},
            "UpperArmL": {}, "LowerArmL": {"pitch": 14}, "HandL": {"shape": "open"},
            "UpperArmR": {}, "LowerArmR": {"pitch": 14}, "HandR": {"shape": "open"},
            "UpperLegL": {"pitch": 5, "yaw": 8, "roll": -3},
            "UpperLegR": {"pitch": -4, "yaw": -8, "roll": 3},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "glad"},
        {"frames": [0, 12], "timing_curve": "ease_in_out", "ik_targets": {
            "ik_hand_R": [
                {"frame": 0, "touch": "palm_L"},
                {"frame": 7, "touch": "palm_L", "location": [0.11, 0, 0.02]},
                {"frame": 12, "touch": "palm_L"},
            ],
            "ik_hand_L": [
                {"frame": 0, "touch": "palm_R"},
                {"frame": 7, "touch": "palm_R", "location": [-0.09, 0, 0]},
                {"frame": 12, "touch": "palm_R"},
            ],
        }},
    ],
    "procedural_layers": [
        {"type": "sway", "target": "Chest", "amplitude_deg": 1, "period_frames": 12, "phase_offset": 1.5},
        {"type": "sway", "target": "Head", "amplitude_deg": 1.2, "period_frames": 12, "phase_offset": 0.6},
    ],
    "ik_hints": {"feet": "ground_contact", "hands": "target_position", "body": "avoid"},
}
