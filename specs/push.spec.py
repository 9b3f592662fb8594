"""Shoving a heavy crate along. The intent `push` tells the balance rule that something unseen takes the weight."""

ANIMATION = {
    "name": "push",
    "duration_frames": 48,
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "poses": {
        "leaning": {
            "Hips": {"pitch": 30, "location": [0, 0.24, -0.13]},
            "Spine": {"pitch": 8}, "Head": {"pitch": -26},
            "HandL": {"pitch": -65, "shape": "open"},
            "HandR": {"pitch": -65, "shape": "open"},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "leaning"},
        {"frames": [0, 48], "timing_curve": "ease_in_out", "ik_targets": {
            "ik_hand_L": {"from_rest": True, "keys": [
                {"frame": 0, "location": [0, 1.04, 0.34]},
            ]},
            "ik_hand_R": {"from_rest": True, "keys": [
                {"frame": 0, "location": [0, 1.04, 0.34]},
            ]},
        }},
    ],
    "gait": {"type": "walk", "speed": 0.5, "step_height": 0.05},
    "style": {"weight": "heavy", "intent": "push"},
    "ik_hints": {"hands": "target_position", "body": "avoid"},
}
