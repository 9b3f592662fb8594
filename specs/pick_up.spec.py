"""Takes a bottle from a table. The spec names the prop, and the knees and the back bend as far as this body needs."""

ANIMATION = {
    "name": "pick_up",
    "duration_frames": 70,
    "conventions": {"hip_height": 0.95, "pose_at": "end"},
    "poses": {
        "stand": {
            "Hips": {"location": [0, 0, -0.02]},
            "Spine": {}, "Chest": {}, "Head": {},
            "UpperArmL": {}, "LowerArmL": {"pitch": 14},
            "UpperArmR": {}, "LowerArmR": {"pitch": 14},
            "UpperLegL": {"pitch": 5, "yaw": 8, "roll": -3},
            "UpperLegR": {"pitch": -4, "yaw": -8, "roll": 3},
        },
        "looking": {
            "Head": {"pitch": 26, "yaw": -16},
            "UpperArmL": {"pitch": 6, "roll": -10}, "LowerArmL": {"pitch": 30},
        },
        "pleased": {"Head": {"pitch": 16, "yaw": -20}, "UpperArmL": {}, "LowerArmL": {"pitch": 14}},
    },
    "phases": [
        {"frames": [0, 0], "pose": "stand"},
        {"frames": [0, 10], "pose": "looking", "timing_curve": "ease_in_out"},
        {"frames": [40, 62], "pose": "pleased", "timing_curve": "ease_in_out"},
        {"frames": [0, 70], "timing_curve": "ease_in_out", "ik_targets": {
            "ik_hand_R": [
                {"frame": 4, "ikfk": 0},
                {"frame": 28, "grab": "bottle"},
                {"frame": 60, "location": [0.3, 0.3, 1.05]},
            ],
        }},
    ],
    "props": {"bottle": {"size": [0.07, 0.07, 0.2], "at": [0.3, 0.7, 0.8]}},
    "ik_hints": {"feet": "ground_contact", "hands": "target_position", "body": "avoid"},
}
