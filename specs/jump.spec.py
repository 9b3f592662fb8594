"""A jump on the spot. The poses say what the limbs do, and `airborne` works out the height from the time."""


def body(lean, arms, thigh, knee, foot=0):
    pose = {"Hips": {"pitch": lean, "location": [0, -0.004 * lean, 0]}}
    pose |= {"Spine": {"pitch": lean / 2}, "Head": {"pitch": -lean}}
    for side in "LR":
        pose["UpperArm" + side] = {"pitch": arms}
        pose["LowerArm" + side] = {"pitch": 0.8 * lean + 0.15 * abs(arms)}
        pose["UpperLeg" + side] = {"pitch": thigh}
        pose["LowerLeg" + side] = {"pitch": knee}
        pose["Foot" + side] = {"pitch": foot}
    return pose


ANIMATION = {
    "name": "jump",
    "duration_frames": 52,
    "fps": 30,
    "conventions": {"hip_height": 0.95, "pose_at": "end"},
    "poses": {
        "stand": body(0, 0, 0, 0),
        "crouch": body(26, -40, 66, 78),
        "launch": body(4, 70, 8, 8),
        "pushed": body(2, 100, 6, 10, foot=-35),
        "tuck": body(8, 110, 55, 80, foot=-15),
        "reach": body(6, 55, 20, 24),
        "absorb": body(22, 30, 58, 72),
    },
    "phases": [
        {"frames": [0, 0], "pose": "stand"},
        {"frames": [0, 10], "pose": "crouch", "timing_curve": "smooth"},
        {"frames": [10, 16], "pose": "launch", "timing_curve": "smooth"},
        {"frames": [16, 19], "pose": "pushed", "timing_curve": "smooth"},
        {"frames": [19, 25], "pose": "tuck", "timing_curve": "smooth"},
        {"frames": [25, 32], "pose": "reach", "timing_curve": "smooth"},
        {"frames": [32, 38], "pose": "absorb", "timing_curve": "smooth"},
        {"frames": [38, 52], "pose": "stand", "timing_curve": "smooth"},
    ],
    "airborne": [[16, 32]],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
