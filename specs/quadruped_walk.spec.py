"""A walk in place, in four beats. The head dips as each foreleg takes the weight."""

ANIMATION = {
    "name": "quadruped_walk",
    "input_armature": "builtin:horse",
    "loop": True,
    "gait": {"type": "walk"},
}
