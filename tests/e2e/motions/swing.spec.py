"""Wide turns at a steady speed. Slerp plays each from two keys, but normalised lerp lags and then leads."""

ANIMATION = {
    "name": "swing",
    "duration_frames": 60,
    "conventions": {"neutral": "standing"},
    "poses": {"start": {}, "end": {"UpperArmL": {"pitch": 140}, "Hips": {"yaw": 170}}},
    "phases": [
        {"frames": [0, 60], "pose": "start", "timing_curve": "linear"},
        {"frames": [60, 60], "pose": "end"},
    ],
}
