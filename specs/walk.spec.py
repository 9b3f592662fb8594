"""A walk in place. Four poses make the left foot's step, and their mirrors make the right's."""


def leg(side, thigh, knee, foot, toe=0):
    return {
        "UpperLeg" + side: {"pitch": thigh},
        "LowerLeg" + side: {"pitch": knee},
        "Foot" + side: {"pitch": foot},
        "Toe" + side: {"pitch": toe},
    }


def body(swing, weight):
    """`swing` is 1 with the left leg forward, and `weight` is 1 with all the weight on that leg."""
    return {
        "Hips": {"yaw": -3 * swing, "roll": 2 * weight, "location": [-0.02 * weight, 0, 0]},
        "Spine": {"pitch": 3, "yaw": 2 * swing, "roll": -2 * weight},
        "Chest": {"yaw": 6 * swing},
        "Head": {"pitch": -2, "yaw": -5 * swing},
        # Each arm swings against the leg on its side.
        "UpperArmL": {"pitch": -4 - 18 * swing, "roll": 2},
        "UpperArmR": {"pitch": -4 + 18 * swing, "roll": -2},
        "LowerArmL": {"pitch": 22 - 10 * swing},
        "LowerArmR": {"pitch": 22 + 10 * swing},
    }


STEP = {
    "contact": {**body(1, 0), **leg("L", 23, 5, -4), **leg("R", -13, 16, 4, toe=25)},
    "down": {**body(0.75, 0.7), **leg("L", 21, 18, -3), **leg("R", -5, 46, 2, toe=15)},
    "passing": {**body(0, 1), **leg("L", 5, 9, 4), **leg("R", 23, 66, 12)},
    "up": {**body(-0.7, 0.7), **leg("L", -9, 6, 7, toe=8), **leg("R", 29, 30, 4)},
}
POSES = {**STEP, **{name + "_mirrored": {"mirror": name} for name in STEP}}

ANIMATION = {
    "name": "walk",
    "duration_frames": 32,
    "fps": 30,
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "poses": POSES,
    # "smooth" carries the speed through each key, and across the loop's seam.
    "phases": [
        {"frames": [4 * i, 4 * i + 4], "pose": name, "timing_curve": "smooth"}
        for i, name in enumerate(POSES)
    ],
    # This keeps the lower foot on the ground, which gives the hips their rise and fall.
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
    "style": {"weight": "medium", "energy": "calm", "intent": "locomotion"},
}
