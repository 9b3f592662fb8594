"""Yes. It is additive, so a game can play it over any other clip."""

ANIMATION = {
    "name": "nod",
    "duration_frames": 30,
    "conventions": {"hip_height": 0.95, "pose_at": "end"},
    "poses": {
        "level": {"Head": {}},
        "up": {"Head": {"pitch": -8}},
        "down": {"Head": {"pitch": 22}},
        "again": {"Head": {"pitch": 13}},
    },
    "phases": [
        {"frames": [0, 0], "pose": "level"},
        {"frames": [0, 4], "pose": "up", "timing_curve": "smooth"},
        {"frames": [4, 10], "pose": "down", "timing_curve": "smooth"},
        {"frames": [10, 16], "pose": "level", "timing_curve": "smooth"},
        {"frames": [16, 21], "pose": "again", "timing_curve": "smooth"},
        {"frames": [21, 30], "pose": "level", "timing_curve": "smooth"},
    ],
    "additive": True,
    "ik_hints": {"body": "avoid"},
}
