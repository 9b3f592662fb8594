"""Picks a cup off the floor, and sets it down at the height of a table."""
ANIMATION = {
    "duration_frames": 120,
    "conventions": {"hip_height": 0.95},
    "ik_hints": {"feet": "ground_contact", "hands": "target_position"},
    "props": {"cup": {"size": [0.07, 0.07, 0.12], "at": [0.2, 0.45, 0.06]}},
    "phases": [{"frames": [0, 120], "timing_curve": "ease_in_out", "ik_targets": {"ik_hand_R": [
        {"frame": 0, "ikfk": 0}, {"frame": 35, "grab": "cup"},
        {"frame": 75, "location": [0.2, 0.3, 1.1]}, {"frame": 90, "release": "cup"}, {"frame": 120, "ikfk": 0},
    ]}}],
}
