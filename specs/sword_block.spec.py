"""A parry overhead. A `recoil` layer adds the blow, so the poses need only raise the sword."""

ANIMATION = {
    "name": "sword_block",
    "duration_frames": 42,
    "conventions": {"hip_height": 0.95, "pose_at": "end"},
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
        "parry": {
            "base": "guard", "Hips": {"yaw": -8, "location": [0, -0.04, -0.14]},
            "Spine": {"pitch": 2}, "Chest": {"pitch": -3, "yaw": 10}, "Head": {"pitch": -12},
            "UpperArmL": {"pitch": -10, "roll": -30},
            "UpperArmR": {"pitch": 112, "yaw": -30}, "LowerArmR": {"pitch": 48}, "HandR": {"yaw": 75},
        },
        "pressed": {
            "base": "parry", "Hips": {"yaw": -8, "location": [0, -0.08, -0.21]},
            "UpperArmR": {"pitch": 102, "yaw": -32}, "LowerArmR": {"pitch": 60},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "guard"},
        {"frames": [0, 7], "pose": "parry", "timing_curve": "overshoot"},
        {"frames": [11, 14], "pose": "pressed", "timing_curve": "ease_out"},
        {"frames": [14, 26], "pose": "parry", "timing_curve": "smooth"},
        {"frames": [26, 42], "pose": "guard", "timing_curve": "ease_in_out"},
    ],
    "procedural_layers": [
        {"type": "recoil", "target": "Spine", "frame": 11, "direction": [0, -1, 0], "amplitude_deg": 9},
    ],
    "events": [{"frame": 11, "name": "parry"}],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
