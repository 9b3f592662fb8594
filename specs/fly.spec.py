"""One wingbeat of level flight, in place. Larger wings beat more slowly."""

ANIMATION = {
    "name": "fly",
    "input_armature": "builtin:bird",
    "loop": True,
    "gait": {"type": "fly"},
}
