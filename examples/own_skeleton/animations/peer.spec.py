"""The lamp leans in to peer at something on each side, then springs back."""

ANIMATION = {
    "character": "lamp",  # ../characters/lamp.spec.py
    "duration_frames": 90,
    "loop": True,
    "poses": {
        "upright": {},
        # These bones have no role, so they turn about their own axes. `animspec inspect` says which way.
        "left": {"stand": {"yaw": 35}, "post": {"pitch": -35}, "boom": {"pitch": 10}, "shade": {"pitch": 5}},
        "right": {"base": "left", "stand": {"yaw": -35}},
    },
    "phases": [
        {"name": "lean in", "frames": [0, 20], "pose": "upright", "timing_curve": "anticipate"},
        {"name": "look across", "frames": [30, 50], "pose": "left", "timing_curve": "ease_in_out"},
        {"name": "spring back", "frames": [62, 84], "pose": "right", "timing_curve": "overshoot"},
    ],
    "procedural_layers": [
        {"type": "sway", "target": flap, "period_frames": 30, "amplitude_deg": 12}
        for flap in ("flap_L", "flap_R")
    ],
}
