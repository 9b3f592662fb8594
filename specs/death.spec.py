"""Shot from the front: the knees give, the hips land, and then the back, the head and the arms."""


def body(back, up, tilt, curl, head, arms, spread, elbows, turn=0):
    """The sides differ a little throughout, since a symmetrical fall looks staged."""
    return {
        "Hips": {"pitch": tilt, "location": [0, -back, up]},
        "Spine": {"pitch": curl / 2},
        "Chest": {"pitch": curl / 2},
        "Head": {"pitch": head, "yaw": turn},
        "UpperArmL": {"pitch": arms, "roll": -spread},
        "UpperArmR": {"pitch": 0.7 * arms, "roll": 0.5 * spread},
        "LowerArmL": {"pitch": 0.7 * elbows},
        "LowerArmR": {"pitch": elbows},
    }


def foot(*keys):
    return {"from_rest": True, "interpolation": "smooth",
            "keys": [{"frame": frame, "location": place, "roll": roll} for frame, place, roll in keys]}


# IK keeps the feet on the floor. As the back lands they kick up, and come down on their heels.
HOME, BEHIND = [0, 0, 0], [0.04, -0.24, 0]
FEET = {
    "ik_foot_L": foot((0, HOME, 0), (32, HOME, 0), (41, [-0.06, 0.14, 0.2], -40), (50, [-0.1, 0.22, 0], -60)),
    "ik_foot_R": foot((0, HOME, 0), (4, HOME, 0), (9, [0.02, -0.12, 0.07], 10), (14, BEHIND, 0), (30, BEHIND, 0),
                      (39, [0.07, 0.02, 0.15], -15), (47, [0.1, 0.16, 0], -50)),
}

ANIMATION = {
    "name": "death",
    "duration_frames": 70,
    "fps": 30,
    "conventions": {"neutral": "standing", "hip_height": 0.95, "pose_at": "end"},
    "rig_setup": {"presets": {"humanoid_legs": True}},
    "poses": {
        "stand": body(0, -0.015, 0, 2, 0, arms=-4, spread=0, elbows=20),
        "struck": body(0.07, -0.03, -5, -20, 14, arms=8, spread=26, elbows=60, turn=12),
        "slumped": body(0.2, -0.14, 6, 30, 20, arms=26, spread=8, elbows=80, turn=-10),
        "buckled": body(0.33, -0.36, 2, 42, 24, arms=36, spread=22, elbows=50, turn=-14),
        "seated": body(0.62, -0.79, -42, 36, 22, arms=50, spread=30, elbows=35),
        "flat": body(0.7, -0.8, -86, 2, 20, arms=42, spread=50, elbows=45),
        "rebound": body(0.71, -0.79, -85, 4, 0, arms=-4, spread=58, elbows=30, turn=10),
        "still": body(0.72, -0.83, -89, 0, 0, arms=-12, spread=58, elbows=10, turn=35),
    },
    "phases": [
        {"frames": [0, 0], "pose": "stand"},
        {"frames": [0, 4], "pose": "struck", "timing_curve": "ease_out"},
        {"frames": [4, 16], "pose": "slumped", "timing_curve": "smooth"},
        {"frames": [16, 26], "pose": "buckled", "timing_curve": "smooth"},
        # A fall speeds up until the ground stops it, so it does not ease out.
        {"frames": [26, 34], "pose": "seated", "timing_curve": [0.4, 0.25, 0.8, 0.7]},
        {"frames": [34, 40], "pose": "flat", "timing_curve": "linear"},
        {"frames": [40, 45], "pose": "rebound", "timing_curve": "smooth"},
        {"frames": [45, 58], "pose": "still", "timing_curve": "smooth"},
        {"name": "feet", "frames": [0, 70], "ik_targets": FEET},
    ],
    "ik_hints": {"body": "avoid"},
}
