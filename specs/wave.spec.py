"""A wave of the right hand. Poses raise and lower the arm, and layers do the waving."""

STAND = {
    "Hips": {"location": [0, 0, -0.01]},
    "Spine": {"pitch": 2},
    "Chest": {},
    "Head": {},
    "UpperArmL": {"pitch": -4},
    "UpperArmR": {"pitch": -4},
    "LowerArmL": {"pitch": 18},
    "LowerArmR": {"pitch": 18},
    "HandR": {"pitch": 8, "shape": "relaxed"},
}
# The elbow bends before the arm lifts, so the hand rises close to the body.
HALFWAY = {
    "UpperArmR": {"pitch": 20, "yaw": -30, "roll": 14},
    "LowerArmR": {"pitch": 100},
    "HandR": {"pitch": 18, "shape": "relaxed"},
}
RAISED = {
    # The body leans away from the lifted arm.
    "Hips": {"roll": 2, "location": [-0.03, 0, -0.012]},
    "Spine": {"roll": -3},
    "Chest": {"pitch": -2, "yaw": -5, "roll": -4},
    "Head": {"pitch": -3, "yaw": 5, "roll": 8},
    # The twist turns the palm forward, and makes the elbow bend from side to side.
    "UpperArmR": {"pitch": 10, "yaw": -72, "roll": 62},
    "LowerArmR": {"pitch": 88},
    "HandR": {"pitch": -8, "shape": "open"},
}
WAVING = {"type": "sway", "period_frames": 14, "frames": [12, 58], "fade_frames": 7}

ANIMATION = {
    "name": "wave",
    "duration_frames": 76,
    "fps": 30,
    "conventions": {"hip_height": 0.95, "pose_at": "end"},
    "poses": {"stand": STAND, "halfway": HALFWAY, "raised": RAISED},
    "phases": [
        {"frames": [0, 0], "pose": "stand"},
        {"frames": [0, 9], "pose": "halfway", "timing_curve": "smooth"},
        {"frames": [9, 18], "pose": "raised", "timing_curve": "smooth"},
        {"frames": [52, 63], "pose": "halfway", "timing_curve": "smooth"},
        {"frames": [63, 76], "pose": "stand", "timing_curve": "smooth"},
    ],
    "procedural_layers": [
        # Each joint trails the one above it.
        {**WAVING, "target": "UpperArmR", "axis": "roll", "amplitude_deg": 4, "phase_offset": 0.5},
        {**WAVING, "target": "LowerArmR", "amplitude_deg": 18},
        {**WAVING, "target": "HandR", "axis": "roll", "amplitude_deg": 14, "phase_offset": -0.9},
    ],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
