"""A jump on the spot. IK holds the feet on the ground, hands the legs to their poses in the air, then takes over."""


def body(up, lean, arms, thigh=0, knee=0, foot=0):
    pose = {
        "Hips": {"pitch": lean, "location": [0, -0.004 * lean, up]},
        "Spine": {"pitch": lean / 2},
        "Head": {"pitch": -lean},
    }
    for side in "LR":
        pose["UpperArm" + side] = {"pitch": arms}
        pose["LowerArm" + side] = {"pitch": 25}
        pose["UpperLeg" + side] = {"pitch": thigh}
        pose["LowerLeg" + side] = {"pitch": knee}
        pose["Foot" + side] = {"pitch": foot}
    return pose


# `ikfk` is 1 where the target holds the foot at its place, and 0 where the poses move it.
FOOT = {
    "from_rest": True,
    "keys": [
        {"frame": frame, "location": [0, 0, up], "roll": roll, "ikfk": ikfk}
        for frame, up, roll, ikfk in [(0, 0, 0, 1), (13, 0, 0, 1), (16, 0, 35, 1), (18, 0.15, 35, 0),
                                      (30, 0.15, 30, 0), (32, 0, 30, 1), (35, 0, 0, 1), (52, 0, 0, 1)]
    ],
}

ANIMATION = {
    "name": "jump",
    "duration_frames": 52,
    "fps": 30,
    "conventions": {"neutral": "standing", "hip_height": 0.95, "pose_at": "end"},
    "rig_setup": {"presets": {"humanoid_legs": True}},
    "poses": {
        "stand": body(-0.02, 0, 0),
        "crouch": body(-0.27, 28, -40),
        # Where IK lets go and takes hold, the leg angles are close to its own, so the change does not show.
        "launch": body(0.02, 4, 90, thigh=14, knee=20, foot=-25),
        "tuck": body(0.36, 8, 140, thigh=60, knee=85, foot=-15),
        "reach": body(0.01, 6, 60, thigh=20, knee=24, foot=-20),
        "absorb": body(-0.24, 24, 35),
    },
    "phases": [
        {"frames": [0, 0], "pose": "stand"},
        {"frames": [0, 10], "pose": "crouch", "timing_curve": "ease_in_out"},
        {"frames": [10, 16], "pose": "launch", "timing_curve": "ease_in"},
        {"frames": [16, 24], "pose": "tuck", "timing_curve": "ease_out"},
        {"frames": [24, 32], "pose": "reach", "timing_curve": "ease_in"},
        {"frames": [32, 38], "pose": "absorb", "timing_curve": "ease_out"},
        {"frames": [38, 52], "pose": "stand", "timing_curve": "ease_in_out"},
        {"name": "feet", "frames": [0, 52], "timing_curve": "linear",
         "ik_targets": {"ik_foot_L": FOOT, "ik_foot_R": FOOT}},
    ],
    "ik_hints": {"body": "avoid"},
}
