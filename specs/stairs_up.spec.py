"""Climbing stairs. The gait fits its stride to the treads, and the loop rises by two of them."""

ANIMATION = {
    "name": "stairs_up",
    "loop": True,
    "conventions": {"hip_height": 0.95},
    "gait": {"type": "walk"},
    "ground": {"stairs": {"rise": 0.16, "run": 0.3}},
    "ik_hints": {"body": "avoid"},
}
