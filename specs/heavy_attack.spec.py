"""A two-handed overhead smash. Weight is in the timing: a slow lift, a hang, a fast fall and a long recovery."""


def body(forward, up, lean, turn, arms, elbows):
    """`lean` is shared along the back, and the head gives some of it up to watch the target."""
    return {
        "Hips": {"pitch": 0.4 * lean, "yaw": turn, "location": [0, forward, up]},
        "Spine": {"pitch": 0.35 * lean},
        "Chest": {"pitch": 0.25 * lean, "yaw": -0.3 * turn},
        "Head": {"pitch": -0.55 * lean, "yaw": -0.7 * turn},
        # The arms turn inward, which brings the hands together.
        "UpperArmL": {"pitch": arms, "yaw": -17},
        "UpperArmR": {"pitch": arms, "yaw": 17},
        "LowerArmL": {"pitch": elbows},
        "LowerArmR": {"pitch": elbows},
        "HandL": {"shape": "grip"},
        "HandR": {"shape": "grip"},
        # A long stance. These cancel the lean of the hips, so that the feet are not read as stepping.
        "UpperLegL": {"pitch": 18 + 0.4 * lean, "roll": -7},
        "UpperLegR": {"pitch": -17 + 0.4 * lean, "yaw": -20, "roll": 8},
    }


ANIMATION = {
    "name": "heavy_attack",
    "duration_frames": 72,
    "fps": 30,
    "conventions": {"hip_height": 0.95, "pose_at": "end"},
    "poses": {
        "ready": body(0, -0.08, 8, -14, arms=30, elbows=65),
        "dip": body(-0.03, -0.13, 17, -18, arms=24, elbows=50),
        "raised": body(-0.11, -0.07, -14, -26, arms=140, elbows=70),
        "hang": body(-0.08, -0.06, -22, -24, arms=152, elbows=88),
        # The body goes first and drags the arms after it.
        "pull": body(0.16, -0.11, 10, -10, arms=150, elbows=55),
        "hit": body(0.34, -0.2, 44, 0, arms=88, elbows=10),
        "spent": body(0.4, -0.24, 54, 2, arms=76, elbows=16),
        "heave": body(0.36, -0.2, 42, -2, arms=60, elbows=22),
    },
    "phases": [
        {"frames": [0, 0], "pose": "ready"},
        {"name": "gather", "frames": [0, 6], "pose": "dip", "timing_curve": "smooth"},
        {"name": "lift", "frames": [6, 19], "pose": "raised", "timing_curve": "smooth"},
        {"name": "hang", "frames": [19, 25], "pose": "hang", "timing_curve": "smooth"},
        {"name": "pull", "frames": [25, 29], "pose": "pull", "timing_curve": "ease_in"},
        {"name": "strike", "frames": [29, 32], "pose": "hit", "timing_curve": "linear"},
        {"name": "follow-through", "frames": [32, 36], "pose": "spent", "timing_curve": "ease_out"},
        {"name": "heave", "frames": [36, 45], "pose": "heave", "timing_curve": "smooth"},
        {"name": "recovery", "frames": [45, 72], "pose": "ready", "timing_curve": "smooth"},
    ],
    "ik_hints": {"feet": "step", "body": "avoid"},
}
