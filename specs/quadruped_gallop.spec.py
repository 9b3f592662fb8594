"""A gallop in place. The gait moves the legs, and layers flex the back once in each stride."""

CYCLE = 12  # Frames.
STRIDE = {"type": "sway", "period_frames": CYCLE}

ANIMATION = {
    "name": "quadruped_gallop",
    "input_armature": "builtin:quadruped",
    "duration_frames": CYCLE,
    "fps": 30,
    "loop": True,
    "gait": {"type": "gallop", "speed": 3.4},
    "poses": {"stretched": {"hips": {"location": [0, 0, 0.03]}, "neck": {"pitch": 24}, "head": {"pitch": -18}}},
    "phases": [{"frames": [0, CYCLE], "pose": "stretched"}],
    "procedural_layers": [
        # The back arches as the hind legs come under the body, and lengthens as they push.
        {**STRIDE, "target": "hips", "amplitude_deg": -5, "phase_offset": 1.9},
        {**STRIDE, "target": "spine", "amplitude_deg": 4, "phase_offset": 1.9},
        {**STRIDE, "target": "chest", "amplitude_deg": 4, "phase_offset": 1.9},
        {**STRIDE, "target": "neck", "amplitude_deg": -7, "phase_offset": 1.4},
        {"type": "spring", "target": "tail_01", "frequency": 4, "halflife": 0.06},
    ],
}
