"""The forearms snap up to cover the head, take a blow, and come down."""


def cover(shove):
    """`shove` is 1 when the blow has driven the body furthest back."""
    return {
        "base": "guard",
        "Hips": {"yaw": -14, "location": [0, -0.02 - 0.09 * shove, -0.12 - 0.04 * shove]},
        "Spine": {"pitch": 11 - 9 * shove},
        "Chest": {"pitch": 10 - 4 * shove, "yaw": 6},
        "Head": {"pitch": 8 + 8 * shove, "yaw": 8},
        "UpperArmL": {"pitch": 96 - 4 * shove, "yaw": -17},
        "UpperArmR": {"pitch": 90 - 4 * shove, "yaw": 17},
        "LowerArmL": {"pitch": 92 + 10 * shove},
        "LowerArmR": {"pitch": 96 + 8 * shove},
    }


ANIMATION = {
    "name": "block",
    "duration_frames": 40,
    "fps": 30,
    "conventions": {"hip_height": 0.95, "pose_at": "end"},
    "poses": {
        "guard": {
            "Hips": {"yaw": -25, "location": [0, 0, -0.07]},
            "Spine": {"pitch": 9},
            "Chest": {"pitch": 8},
            "Head": {"pitch": -4, "yaw": 24},
            "HandL": {"shape": "fist"},
            "HandR": {"shape": "fist"},
            "UpperArmL": {"pitch": 62, "yaw": 4},
            "LowerArmL": {"pitch": 112},
            "UpperArmR": {"pitch": 46, "yaw": 20},
            "LowerArmR": {"pitch": 130},
            # The left foot leads. No later pose changes the legs, so both feet stay planted.
            "UpperLegL": {"pitch": 13, "yaw": 10, "roll": -8},
            "UpperLegR": {"pitch": -12, "yaw": -15, "roll": 9},
        },
        "cover": cover(0),
        "shoved": cover(1),
    },
    "phases": [
        {"frames": [0, 0], "pose": "guard"},
        {"name": "raise", "frames": [0, 7], "pose": "cover", "timing_curve": "overshoot"},
        # A blow gives no warning, so this starts at full speed.
        {"name": "impact", "frames": [11, 15], "pose": "shoved", "timing_curve": "ease_out"},
        {"name": "push back", "frames": [15, 27], "pose": "cover", "timing_curve": "smooth"},
        {"name": "lower", "frames": [27, 40], "pose": "guard", "timing_curve": "ease_in_out"},
    ],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
