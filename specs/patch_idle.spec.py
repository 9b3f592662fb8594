"""An alert, calm idle: the weight moves from foot to foot while the head keeps watch."""


def stance(side, look):
    """Weight on the left foot (side = -1) or the right (+1), looking `look` degrees to the left."""
    return {
        # The hip over the standing leg rises, and the spine leans back to keep the head level.
        "Hips": {"roll": -2.5 * side, "yaw": 2 * side, "location": [0.04 * side, 0, -0.007]},
        "Spine": {"pitch": 2, "roll": 2 * side},
        "Chest": {"pitch": -1, "roll": 1.5 * side, "yaw": 0.15 * look},
        "Neck": {"yaw": 0.3 * look},
        "Head": {"pitch": -1, "roll": -side, "yaw": 0.55 * look},
        "UpperArmL": {"pitch": -4, "roll": -1},
        "UpperArmR": {"pitch": -4, "roll": 1},
        "LowerArmL": {"pitch": 18 + 3 * side},
        "LowerArmR": {"pitch": 18 - 3 * side},
        "HandL": {"pitch": 8},
        "HandR": {"pitch": 8},
        # These set the width of the stance. Ground contact bends the knees.
        "UpperLegL": {"roll": -3, "yaw": 7},
        "UpperLegR": {"roll": 3, "yaw": -7},
    }


ANIMATION = {
    "name": "patch_idle",
    "duration_frames": 180,
    "fps": 30,
    "loop": True,
    # With these two, the same numbers suit any humanoid, whatever its size and rest pose.
    "conventions": {"hip_height": 0.95, "allow": ["bone-missing-on-rig"]},
    "poses": {
        "left": stance(-1, look=0),
        "left_watch": stance(-0.9, look=22),
        "right": stance(1, look=0),
        "right_watch": stance(0.9, look=-16),
    },
    # A phase starts at its pose and moves to the next. A gap after it is a hold.
    "phases": [
        {"name": "glance left", "frames": [0, 20], "pose": "left", "timing_curve": "ease_in_out"},
        {"name": "shift right", "frames": [45, 85], "pose": "left_watch", "timing_curve": "ease_in_out"},
        {"name": "glance right", "frames": [100, 118], "pose": "right", "timing_curve": "ease_in_out"},
        {"name": "shift left", "frames": [135, 172], "pose": "right_watch", "timing_curve": "ease_in_out"},
    ],
    "procedural_layers": [
        {"type": "breathing", "target": "Chest", "period_frames": 90, "amplitude_deg": 1.5},
        {"type": "breathing", "target": "Head", "period_frames": 90, "amplitude_deg": -1},
        {"type": "noise", "target": "Head", "axis": "all", "amplitude_deg": 0.6},
    ],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
    "style": {"weight": "medium", "energy": "calm", "intent": "idle"},
}
