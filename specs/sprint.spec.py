"""A flat-out run. The gait finds its own cycle for the speed, and one held pose adds the drive."""

ANIMATION = {
    "name": "sprint",
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "poses": {
        "drive": {
            "Spine": {"pitch": 7}, "Head": {"pitch": -7},
            "HandL": {"shape": "fist"},
            "HandR": {"shape": "fist"},
        },
    },
    "phases": [
        {"frames": [0, 0], "pose": "drive"},
    ],
    "gait": {"type": "run", "speed": 6},
    "ik_hints": {"body": "avoid"},
}
