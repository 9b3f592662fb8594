"""Three metres forward through a quarter turn, with the travel and heading on the root bone."""

ANIMATION = {
    "name": "travel",
    "duration_frames": 60,
    "conventions": {"neutral": "standing"},
    "root_motion": "extract",
    "poses": {"start": {}, "end": {"Hips": {"yaw": 90, "location": [1, 3, 0]}}},
    "phases": [
        {"frames": [0, 60], "pose": "start", "timing_curve": "ease_in_out"},
        {"frames": [60, 60], "pose": "end"},
    ],
}
