"""Waiting with hands on hips. `touch` finds the hips of whoever plays it, slim or stout."""

ANIMATION = {
    "name": "impatient",
    "duration_frames": 90,
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "poses": {
        "waiting": {
            "Hips": {"yaw": 4, "roll": -4, "location": [0.04, 0, -0.02]},
            "Spine": {"roll": 3}, "Chest": {"pitch": -3, "roll": 3}, "Head": {"pitch": -3, "yaw": -8, "roll": -4},
            "UpperLegL": {"pitch": 9, "yaw": 20, "roll": -4},
            "UpperLegR": {"pitch": -2, "yaw": -8, "roll": 3},
        },
        "breath": {"Chest": {"pitch": -7, "roll": 2}, "Head": {"pitch": -16, "yaw": 6, "roll": 4}},
        "sigh": {"Chest": {"pitch": 5, "roll": 3}, "Head": {"pitch": 12, "yaw": 10}},
    },
    "phases": [
        {"frames": [0, 40], "pose": "waiting", "timing_curve": "smooth"},
        {"frames": [40, 58], "pose": "breath", "timing_curve": "smooth"},
        {"frames": [58, 90], "pose": "sigh", "timing_curve": "smooth"},
        {"frames": [0, 90], "timing_curve": "ease_in_out", "ik_targets": {
            "ik_hand_L": [
                {"frame": 0, "touch": "hip_L"},
            ],
            "ik_hand_R": [
                {"frame": 0, "touch": "hip_R"},
            ],
        }},
    ],
    "ik_hints": {"feet": "ground_contact", "hands": "target_position", "body": "avoid"},
}
