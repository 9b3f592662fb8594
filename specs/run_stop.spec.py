"""From a run to standing, with the feet brought side by side."""

ANIMATION = {
    "name": "run_stop",
    "conventions": {"hip_height": 0.95},
    "gait": {
        "type": "auto",
        "speed": [{"frame": 0, "value": 3.4}, {"frame": 30, "value": 0}, {"frame": 38, "value": 0}],
    },
    "procedural_layers": [{"type": "spring", "target": "Head", "frequency": 2.5, "halflife": 0.12}],
    "ik_hints": {"body": "avoid"},
}
