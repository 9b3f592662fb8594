"""From standing to a run. Keyed speeds make the body lean into the start, and the steps lengthen."""

ANIMATION = {
    "name": "run_start",
    "conventions": {"hip_height": 0.95},
    "gait": {
        "type": "auto",
        "speed": [{"frame": 0, "value": 0}, {"frame": 4, "value": 0}, {"frame": 32, "value": 3.4}],
    },
    "ik_hints": {"body": "avoid"},
}
