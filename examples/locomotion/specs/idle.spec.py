"""Stands and breathes, with the feet where the starts and stops have them."""

ANIMATION = {
    "name": "idle",
    "duration_frames": 90,
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "procedural_layers": [{"type": "breathing", "target": "Spine", "amplitude": 0.02, "period_frames": 90}],
    "ik_hints": {"feet": "ground_contact"},
}
