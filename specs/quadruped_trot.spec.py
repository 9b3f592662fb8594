"""A trot in place: diagonal legs move together. The gait also moves the back, the head and the tail."""

ANIMATION = {
    "name": "quadruped_trot",
    "input_armature": "builtin:quadruped",
    "loop": True,
    # With no length and no speed, it takes those that suit the animal's legs.
    "gait": {"type": "trot"},
    "poses": {"proud": {"Neck": {"pitch": -5}, "Head": {"pitch": 5}, "Tail": {"pitch": 20}}},
    "phases": [{"frames": [0, 0], "pose": "proud"}],
}
