"""Flying at no speed: the body rears, and the legs hang."""

ANIMATION = {
    "name": "hover",
    "input_armature": "builtin:bird",
    "loop": True,
    "gait": {"type": "fly", "speed": 0},
}
