"""Walking with a load in both arms. Targets that ride with the chest overrule the arms' swing."""

ANIMATION = {
    "name": "carry",
    "duration_frames": 34,
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "poses": {
        "laden": {
            "Hips": {"location": [0, 0, -0.02]},
            "Spine": {"pitch": -8}, "Chest": {"pitch": -3}, "Head": {"pitch": 10},
            "HandL": {"shape": "open"},
            "HandR": {"shape": "open"},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "laden"},
        {"frames": [0, 34], "timing_curve": "ease_in_out", "ik_targets": {
            "ik_hand_L": {"relative_to": "Chest", "from_rest": True, "keys": [
                {"frame": 0, "location": [0, 0.27, 0.2], "rotation": {"pitch": 80}},
            ]},
            "ik_hand_R": {"relative_to": "Chest", "from_rest": True, "keys": [
                {"frame": 0, "location": [0, 0.27, 0.2], "rotation": {"pitch": 80}},
            ]},
        }},
    ],
    "gait": {"type": "walk", "speed": 0.9},
    "style": {"weight": "heavy", "energy": "calm"},
    "ik_hints": {"hands": "target_position", "body": "avoid"},
}
