"""A desk lamp. Positions are [right, forward, up], in metres."""

SPEC = {
    "character": {
        "name": "lamp",
        "skeleton": [
            {"bone": "stand", "parent": None, "head": [0, 0, 0], "tail": [0, 0, 0.08]},
            {"bone": "post", "parent": "stand", "head": [0, 0, 0.08], "tail": [0, -0.12, 0.4]},
            {"bone": "boom", "parent": "post", "head": [0, -0.12, 0.4], "tail": [0, 0.1, 0.65]},
            {"bone": "shade", "parent": "boom", "head": [0, 0.1, 0.65], "tail": [0, 0.28, 0.6]},
            {"bone": "flap_L", "parent": "shade", "head": [-0.03, 0.26, 0.6], "tail": [-0.12, 0.32, 0.58]},
            {"bone": "flap_R", "mirror": "flap_L"},
        ],
    }
}
