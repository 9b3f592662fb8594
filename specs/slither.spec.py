"""One wave of a slither, in place. Each part of the body passes over the ground where the head did."""

ANIMATION = {
    "name": "slither",
    "input_armature": "builtin:snake",
    "loop": True,
    "gait": {"type": "slither"},
}
