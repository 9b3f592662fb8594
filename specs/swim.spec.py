"""One beat of the tail, for a fish, a snake or an animal that paddles."""

ANIMATION = {
    "name": "swim",
    "input_armature": "builtin:snake",
    "loop": True,
    "gait": {"type": "swim"},
}
