"""Down into a crouch, a wait, and up again. Only the hips are lowered: ground contact bends the knees."""


def body(depth):
    """`depth` is 0 standing and 1 crouched. The hips go back as the chest goes forward, which keeps the balance."""
    return {
        "Hips": {"pitch": 26 * depth, "yaw": -10, "location": [0, -0.17 * depth, -0.015 - 0.33 * depth]},
        "Spine": {"pitch": 2 + 12 * depth, "yaw": 3},
        "Chest": {"pitch": 3 * depth, "yaw": 3},
        "Neck": {"pitch": -14 * depth},
        "Head": {"pitch": -22 * depth, "yaw": 4},
        "UpperArmL": {"pitch": -3 + 48 * depth, "roll": -14 * depth},
        "UpperArmR": {"pitch": -3 + 30 * depth, "roll": 14 * depth},
        "LowerArmL": {"pitch": 18 + 52 * depth},
        "LowerArmR": {"pitch": 18 + 62 * depth},
        # The first pose's leg angles place the feet.
        "UpperLegL": {"pitch": 7, "yaw": 16, "roll": -5},
        "UpperLegR": {"pitch": -6, "yaw": -8, "roll": 5},
    }


ANIMATION = {
    "name": "crouch",
    "duration_frames": 66,
    "fps": 30,
    "conventions": {"hip_height": 0.95, "pose_at": "end", "allow": ["bone-missing-on-rig"]},
    "poses": {"stand": body(0), "sunk": body(1.07), "crouched": body(0.97), "gathered": body(1.02)},
    "phases": [
        {"frames": [0, 0], "pose": "stand"},
        # The weight carries the body a little too low, and it settles.
        {"name": "drop", "frames": [0, 13], "pose": "sunk", "timing_curve": "ease_in_out"},
        {"name": "settle", "frames": [13, 24], "pose": "crouched", "timing_curve": "ease_in_out"},
        {"name": "wait", "frames": [24, 46], "pose": "gathered", "timing_curve": "ease_in_out"},
        {"name": "rise", "frames": [46, 66], "pose": "stand", "timing_curve": "ease_in_out"},
    ],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
