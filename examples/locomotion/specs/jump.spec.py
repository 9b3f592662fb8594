"""A hop on the spot. Its height follows from the frames that it is in the air."""


def body(lean, arms, thigh, knee):
    limbs = {"UpperArm": arms, "UpperLeg": thigh, "LowerLeg": knee}
    pose = {bone + side: {"pitch": pitch} for bone, pitch in limbs.items() for side in "LR"}
    return {**pose, "Hips": {"pitch": lean}, "Head": {"pitch": -lean}}


KEYS = {0: body(0, 0, 0, 0), 7: body(20, -30, 52, 64), 12: body(3, 50, 6, 8), 19: body(6, 60, 45, 70),
        26: body(5, 30, 18, 22), 31: body(16, 15, 46, 60), 42: body(0, 0, 0, 0)}

ANIMATION = {
    "name": "jump",
    "duration_frames": 42,
    "conventions": {"hip_height": 0.95},
    "poses": {str(frame): pose for frame, pose in KEYS.items()},
    "phases": [
        {"frames": [frame, end], "pose": str(frame), "timing_curve": "smooth"}
        for frame, end in zip(KEYS, [*list(KEYS)[1:], 42], strict=True)
    ],
    "airborne": [[12, 26]],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
