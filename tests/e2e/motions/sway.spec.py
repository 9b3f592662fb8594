"""A slow eased loop, which splines would store in the fewest bytes."""


def lean(angle):
    return {
        "Hips": {"yaw": angle, "location": [angle / 400, 0, 0]},
        "Spine": {"roll": angle / 2},
        "UpperArmR": {"pitch": 40 + angle},
    }


ANIMATION = {
    "name": "sway",
    "duration_frames": 120,
    "loop": True,
    "conventions": {"neutral": "standing"},
    "poses": {"left": lean(-25), "right": lean(25)},
    "phases": [
        {"frames": [0, 60], "pose": "left", "timing_curve": "ease_in_out"},
        {"frames": [60, 120], "pose": "right", "timing_curve": "ease_in_out"},
    ],
}
