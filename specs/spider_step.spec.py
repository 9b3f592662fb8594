"""A spider's walk in place. Four legs push while the other four swing forward."""

import math

CYCLE = 24  # Frames.
STRIDE, LIFT, SPREAD = 0.12, 0.07, 0.5  # Metres. SPREAD is from the body's centre to a foot.
BEARINGS = {"front": 36, "mid_front": 72, "mid_back": 106, "back": 140}  # Degrees from straight ahead.


def foot_keys(bearing, delay):
    right, forward = SPREAD * math.sin(math.radians(bearing)), SPREAD * math.cos(math.radians(bearing))
    keys = []
    for frame in range(CYCLE + 1):
        age = (frame / CYCLE + delay) % 1
        swing = max(2 * age - 1, 0)
        # The swing is added to the ground's steady motion, so the foot leaves and lands at the ground's pace.
        travel = STRIDE * (0.5 - 2 * age + 2 * swing * swing * (3 - 2 * swing))
        keys.append({"frame": frame, "location": [right, forward + travel, LIFT * math.sin(math.pi * swing)]})
    return keys


# Each leg is half a cycle from its neighbours, and from its twin on the other side.
FEET = {
    f"ik_leg_{place}_{side}": foot_keys(sign * bearing, (row + column) / 2)
    for row, (place, bearing) in enumerate(BEARINGS.items())
    for column, (side, sign) in enumerate([("L", -1), ("R", 1)])
}

ANIMATION = {
    "name": "spider_step",
    "input_armature": "builtin:spider",
    "duration_frames": CYCLE,
    "fps": 30,
    "loop": True,
    "rig_setup": {"presets": {"spider_legs": True}},
    "poses": {"left": {"body": {"yaw": 2}, "abdomen": {"roll": 5}},
              "right": {"body": {"yaw": -2}, "abdomen": {"roll": -5}}},
    "phases": [
        {"frames": [0, CYCLE // 2], "pose": "left", "timing_curve": "ease_in_out"},
        {"frames": [CYCLE // 2, CYCLE], "pose": "right", "timing_curve": "ease_in_out"},
        {"name": "feet", "frames": [0, CYCLE], "timing_curve": "linear", "ik_targets": FEET},
    ],
}
