"""Both hands carry a box from side to side. Only the right hand has a path: the left keeps its place beside it."""


def body(turn):
    return {
        "Hips": {"yaw": 6 * turn, "location": [-0.03 * turn, 0, -0.03]},
        "Spine": {"yaw": 8 * turn},
        "Chest": {"yaw": 10 * turn},
        "Head": {"pitch": 10},
        "HandL": {"shape": "open"},
        "HandR": {"shape": "open"},
    }


def right_hand(frame, location):
    # `rotation` keeps the hand level, and so the box too, whatever the elbow does.
    return {"frame": frame, "location": location, "rotation": {"pitch": 70}}


# Locations `from_rest` count from where each wrist hangs, so the box is as wide as the character.
RIGHT_HAND = {"from_rest": True, "keys": [right_hand(0, [0.02, 0.28, 0.22]), right_hand(30, [-0.12, 0.3, 0.36]),
                                          right_hand(60, [0.02, 0.28, 0.22])]}
LEFT_HAND = {"relative_to": "HandR", "from_rest": True,
             "keys": [{"frame": 0, "location": [0, 0, 0], "rotation": {"roll": 0}}]}

ANIMATION = {
    "name": "two_handed_hold",
    "duration_frames": 60,
    "fps": 30,
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "rig_setup": {"presets": {"humanoid_arms": True}},
    "poses": {"right": body(-1), "left": body(1)},
    "phases": [
        {"frames": [0, 30], "pose": "right", "timing_curve": "ease_in_out"},
        {"frames": [30, 60], "pose": "left", "timing_curve": "ease_in_out"},
        {"name": "hands", "frames": [0, 60], "timing_curve": "ease_in_out",
         "ik_targets": {"ik_hand_R": RIGHT_HAND, "ik_hand_L": LEFT_HAND}},
    ],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
