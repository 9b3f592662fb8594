"""A gallop in place. The back rounds as the hind legs come under the body, and lengthens as they push."""

ANIMATION = {
    "name": "quadruped_gallop",
    "input_armature": "builtin:quadruped",
    "loop": True,
    "gait": {"type": "gallop"},
    "style": {"energy": "high"},
}
