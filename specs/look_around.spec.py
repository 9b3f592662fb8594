"""A look to the left, then up to the right, then down. One target turns the spine, the neck and the head."""

AHEAD, LEFT, UP_RIGHT, DOWN = [0, 2, 1.6], [-2, 0.6, 1.6], [1.6, 1, 2.6], [0.2, 1.2, 0.6]
# Two keys at one place make the gaze rest there.
GAZE = [(0, AHEAD), (6, AHEAD), (22, LEFT), (38, LEFT), (50, AHEAD), (62, UP_RIGHT), (78, UP_RIGHT),
        (94, DOWN), (106, DOWN), (120, AHEAD)]


def body(turn):
    return {
        "Hips": {"yaw": 12 * turn, "location": [-0.025 * turn, 0, -0.012]},
        "LowerArmL": {"pitch": 18 + 5 * turn},
        "LowerArmR": {"pitch": 18 - 5 * turn},
        "UpperLegL": {"roll": -3, "yaw": 8},
        "UpperLegR": {"roll": 3, "yaw": -8},
    }


ANIMATION = {
    "name": "look_around",
    "duration_frames": 120,
    "fps": 30,
    "loop": True,
    "conventions": {"hip_height": 0.95, "allow": ["bone-missing-on-rig"]},
    "rig_setup": {
        # The preset aims the head, and the eyes if there are any.
        "presets": {"head_look": True},
        # Parents turn first. Each takes a share of what is left, and the head takes the rest.
        "aim_constraints": [
            {"bone": "Spine", "target": "look_target", "influence": 0.2, "clamp": {"pitch": [-20, 30]}},
            {"bone": "Neck", "target": "look_target", "influence": 0.4},
        ],
    },
    "poses": {"ahead": body(0), "left": body(1), "right": body(-0.7)},
    "phases": [
        # The hips set off after the gaze, and arrive after it.
        {"frames": [0, 10], "pose": "ahead"},
        {"frames": [10, 36], "pose": "ahead", "timing_curve": "ease_in_out"},
        {"frames": [42, 74], "pose": "left", "timing_curve": "ease_in_out"},
        {"frames": [82, 120], "pose": "right", "timing_curve": "ease_in_out"},
        {"name": "gaze", "frames": [0, 120], "timing_curve": "ease_in_out",
         "look_targets": {"look_target": [{"frame": frame, "location": place} for frame, place in GAZE]}},
    ],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
