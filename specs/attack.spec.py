"""An overhead blow with the right hand, stepping in and back: anticipation, strike, follow-through and recovery."""

ANIMATION = {
    "name": "attack",
    "duration_frames": 56,
    "fps": 30,
    # With pose_at "end", each phase arrives at its pose, so it reads as the action that it names.
    "conventions": {"hip_height": 0.95, "pose_at": "end"},
    "poses": {
        "guard": {
            "Hips": {"yaw": -12, "location": [0, 0, -0.06]},
            "Spine": {"pitch": 5},
            "Chest": {"yaw": -4},
            "Head": {"pitch": -3, "yaw": 16},
            "HandL": {"shape": "fist"},
            "HandR": {"shape": "fist"},
            "UpperArmL": {"pitch": 25},
            "LowerArmL": {"pitch": 100},
            "UpperArmR": {"pitch": 18, "yaw": 15},
            "LowerArmR": {"pitch": 105},
            # The left foot leads. The feet step after the hips, and keep this stance.
            "UpperLegL": {"pitch": 15, "roll": -4},
            "UpperLegR": {"pitch": -14, "roll": 5, "yaw": -20},
        },
        "wound_up": {
            "base": "guard",
            "Hips": {"yaw": -26, "location": [0.02, -0.08, -0.05]},
            "Spine": {"pitch": -5, "yaw": -8},
            "Chest": {"pitch": -6, "yaw": -14},
            "Head": {"pitch": 6, "yaw": 42},
            "UpperArmL": {"pitch": 65, "yaw": 25},
            "LowerArmL": {"pitch": 35},
            "UpperArmR": {"pitch": 150, "roll": -25},
            "LowerArmR": {"pitch": 95},
            "HandR": {"roll": -20},
        },
        "hit": {
            "base": "guard",
            "Hips": {"pitch": 6, "yaw": 8, "location": [-0.01, 0.33, -0.08]},
            "Spine": {"pitch": 9, "yaw": 6},
            "Chest": {"pitch": 5, "yaw": 10},
            "Head": {"pitch": -14, "yaw": -22},
            "UpperArmL": {"pitch": -10, "roll": -10},
            "LowerArmL": {"pitch": 85},
            "UpperArmR": {"pitch": 92, "yaw": -12},
            "LowerArmR": {"pitch": 12},
            "HandR": {"roll": 15},
        },
        "spent": {
            "base": "hit",
            "Hips": {"pitch": 9, "yaw": 12, "location": [-0.02, 0.42, -0.1]},
            "Spine": {"pitch": 14, "yaw": 9},
            "Chest": {"pitch": 8, "yaw": 14},
            "UpperArmL": {"pitch": -22, "roll": -14},
            "UpperArmR": {"pitch": 55, "roll": -10},
            "LowerArmR": {"pitch": 18},
        },
    },
    "phases": [
        {"name": "ready", "frames": [0, 0], "pose": "guard"},
        {"name": "anticipation", "frames": [0, 12], "pose": "wound_up", "timing_curve": "ease_in_out"},
        # The strike speeds up into the hit, and the follow-through spends that speed.
        {"name": "strike", "frames": [12, 20], "pose": "hit", "timing_curve": "ease_in"},
        {"name": "follow-through", "frames": [20, 28], "pose": "spent", "timing_curve": "ease_out"},
        {"name": "recovery", "frames": [28, 56], "pose": "guard", "timing_curve": "ease_in_out"},
    ],
    "ik_hints": {"feet": "step", "body": "avoid"},
    "style": {"weight": "heavy", "energy": "aggressive", "intent": "attack"},
}
