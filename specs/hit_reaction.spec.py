"""A flinch from a blow to the chest. Change HIT, and the body gives way in another direction."""

HIT = [0.35, -1, 0]  # The way that the blow travels: backward, and a little to the right.


def body(shock):
    push = 0.09 * shock
    return {
        "Hips": {"yaw": -8 - 8 * shock, "location": [push * HIT[0], push * HIT[1], -0.03 - 0.05 * shock]},
        "UpperArmL": {"pitch": -3 + 8 * shock, "roll": -16 * shock},
        "UpperArmR": {"pitch": -3 + 12 * shock, "roll": 20 * shock},
        "LowerArmL": {"pitch": 22 + 58 * shock},
        "LowerArmR": {"pitch": 22 + 48 * shock},
        "UpperLegL": {"pitch": 8, "yaw": 10, "roll": -5},
        "UpperLegR": {"pitch": -9, "yaw": -10, "roll": 5},
    }


ANIMATION = {
    "name": "hit_reaction",
    "duration_frames": 28,
    "fps": 30,
    "conventions": {"hip_height": 0.95, "pose_at": "end", "allow": ["bone-missing-on-rig"]},
    # The knees and arms answer more slowly than the back does.
    "poses": {"stand": body(0), "shaken": body(1)},
    "phases": [
        {"frames": [0, 0], "pose": "stand"},
        {"frames": [0, 7], "pose": "shaken", "timing_curve": "ease_out"},
        {"frames": [7, 28], "pose": "stand", "timing_curve": "ease_in_out"},
    ],
    "procedural_layers": [
        {"type": "recoil", "target": "Spine", "frame": 0, "direction": HIT, "amplitude_deg": 13},
        {"type": "recoil", "target": "Chest", "frame": 0, "direction": HIT, "amplitude_deg": 11},
        # The head is left behind at first, and then whips after the chest.
        {"type": "recoil", "target": "Neck", "frame": 0, "direction": HIT, "amplitude_deg": -18},
        {"type": "recoil", "target": "Head", "frame": 3, "direction": HIT, "amplitude_deg": 16},
    ],
    "ik_hints": {"feet": "ground_contact", "body": "avoid"},
}
