"""Lifts a box off the floor with both hands. The right one steers, and the left goes along."""
ANIMATION = {
    "duration_frames": 80,
    "conventions": {"hip_height": 0.95},
    "ik_hints": {"feet": "ground_contact", "hands": "target_position"},
    "props": {"box": {"size": [0.35, 0.25, 0.25], "at": [0, 0.45, 0.125]}},
    "phases": [{"frames": [0, 80], "timing_curve": "ease_in_out", "ik_targets": {
        "ik_hand_R": [
            {"frame": 0, "ikfk": 0}, {"frame": 35, "grab": "box"}, {"frame": 75, "location": [0.2, 0.36, 1.05]},
        ],
        "ik_hand_L": [{"frame": 0, "ikfk": 0}, {"frame": 35, "grab": "box"}],
    }}],
}
