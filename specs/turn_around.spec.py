"""A half turn on the spot. At no speed, a gait steps round, and the head looks where it is going."""

ANIMATION = {
    "name": "turn_around",
    "conventions": {"hip_height": 0.95},
    "gait": {"type": "walk", "speed": 0, "turn_deg": 180},
    "root_motion": "extract",
    "ik_hints": {"body": "avoid"},
}
