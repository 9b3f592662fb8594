"""A march on the spot. Ground contact adds the footsteps to its events."""

ANIMATION = {
    "duration_frames": 40,
    "loop": True,
    "poses": {
        "stand": {"UpperLegL": {}, "LowerLegL": {}, "UpperLegR": {}, "LowerLegR": {}, "UpperArmL": {}, "UpperArmR": {}},
        "left_up": {
            "UpperLegL": {"pitch": 55},
            "LowerLegL": {"pitch": 75},
            "UpperArmL": {"pitch": -20},
            "UpperArmR": {"pitch": 30},
        },
        "right_up": {"mirror": "left_up"},
    },
    "phases": [
        {"frames": [10 * i, 10 * i + 10], "pose": pose, "timing_curve": "ease_in_out"}
        for i, pose in enumerate(["stand", "left_up", "stand", "right_up"])
    ],
    "ik_hints": {"feet": "ground_contact"},
    "events": [{"frame": 0, "name": "drum"}],
}
