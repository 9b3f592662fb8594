"""A walk in place, led by its feet. A planted foot moves back at one steady pace and rolls from heel to toe."""

import math

CYCLE, STANCE = 32, 19  # Frames.
PACE = 0.032  # Metres a frame: move the character forward at 0.96 m/s and its feet do not slide.
STRIKE = 0.26  # How far ahead the foot lands.


def ease(t):
    t = min(max(t, 0), 1)
    return t * t * (3 - 2 * t)


def foot(age):
    """Forward, up and roll, `age` frames after the heel strikes. Roll pivots the foot from where it would lie flat."""
    forward = STRIKE - PACE * age
    roll = -15 * (1 - ease(age / 4)) + 40 * ease((age - 11) / 10) - 55 * ease((age - 21) / 10)
    # The swing is added to the ground's own motion, so the foot leaves and lands at the ground's pace.
    swing = max(age - STANCE, 0) / (CYCLE - STANCE)
    return forward + PACE * CYCLE * ease(swing), 0.07 * math.sin(math.pi * swing) ** 2, roll


def foot_keys(right, strike_frame):
    keys = []
    for frame in range(CYCLE + 1):
        forward, up, roll = foot((frame - strike_frame) % CYCLE)
        keys.append({"frame": frame, "location": [right, forward, up], "roll": roll})
    return {"from_rest": True, "interpolation": "linear", "keys": keys}


def body(swing, weight):
    """`swing` is 1 with the left leg forward, and `weight` is 1 with all the weight on that leg."""
    return {
        "Hips": {"yaw": -4 * swing, "location": [-0.02 * weight, 0, -0.012 - 0.036 * abs(swing)]},
        "Spine": {"pitch": 3, "yaw": 3 * swing},
        "Chest": {"yaw": 6 * swing},
        "Head": {"pitch": -2, "yaw": -5 * swing},
        "UpperArmL": {"pitch": -4 - 18 * swing},
        "UpperArmR": {"pitch": -4 + 18 * swing},
        "LowerArmL": {"pitch": 22 - 10 * swing},
        "LowerArmR": {"pitch": 22 + 10 * swing},
    }


POSES = {"strike_L": body(1, 0), "over_L": body(0, 1), "strike_R": body(-1, 0), "over_R": body(0, -1)}
PHASES = [{"frames": [8 * i, 8 * i + 8], "pose": name, "timing_curve": "smooth"} for i, name in enumerate(POSES)]
FEET = {"ik_foot_L": foot_keys(0.01, 0), "ik_foot_R": foot_keys(-0.01, CYCLE // 2)}

ANIMATION = {
    "name": "ik_walk",
    "duration_frames": CYCLE,
    "fps": 30,
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "rig_setup": {"presets": {"humanoid_legs": True}},
    "poses": POSES,
    "phases": [*PHASES, {"name": "feet", "frames": [0, CYCLE], "ik_targets": FEET}],
    "ik_hints": {"body": "avoid"},
}
