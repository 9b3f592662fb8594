"""A trot in place: diagonal legs move together, and the tail bounces on a spring."""

ANIMATION = {
    "name": "quadruped_trot",
    "input_armature": "builtin:quadruped",
    "duration_frames": 16,
    "fps": 30,
    "loop": True,
    "gait": {"type": "trot", "speed": 1.4},
    "poses": {"proud": {"hips": {"location": [0, 0, 0.03]}, "tail_01": {"pitch": 20}}},
    "phases": [{"frames": [0, 16], "pose": "proud"}],
    "procedural_layers": [
        {"type": "sway", "target": "hips", "axis": "roll", "period_frames": 16, "amplitude_deg": 2},
        {"type": "sway", "target": "neck", "period_frames": 8, "amplitude_deg": 2.5, "phase_offset": -1},
        {"type": "sway", "target": "tail_01", "axis": "roll", "period_frames": 16, "amplitude_deg": 10},
        # The spring takes this bone and all below it, and makes each lag behind its parent.
        {"type": "spring", "target": "tail_02", "frequency": 3, "halflife": 0.1},
    ],
}
