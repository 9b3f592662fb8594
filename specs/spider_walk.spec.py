"""A spider's walk in place, from the gait generator. spider_step places the same feet with its own keys."""

ANIMATION = {
    "name": "spider_walk",
    "input_armature": "builtin:spider",
    "loop": True,
    "gait": {"type": "walk"},
}
