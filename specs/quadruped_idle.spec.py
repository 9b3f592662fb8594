"""An animal at ease: it looks about, sniffs the ground and wags its tail."""


def body(stoop, look):
    """`stoop` is 1 with the nose down, and `look` is degrees to the left."""
    return {
        "Hips": {"pitch": 5 * stoop, "location": [-0.0004 * look, 0.02 * stoop, -0.01]},
        "Chest": {"pitch": 5 * stoop, "yaw": 0.1 * look},
        "Neck": {"pitch": 65 * stoop, "yaw": 0.4 * look},
        "Head": {"pitch": -15 * stoop, "yaw": 0.5 * look, "roll": -0.2 * look},
    }


ANIMATION = {
    "name": "quadruped_idle",
    "input_armature": "builtin:quadruped",
    "duration_frames": 150,
    "fps": 30,
    "loop": True,
    "conventions": {"pose_at": "end", "hip_height": 0.6},
    # With no keys on their targets, the feet stay where they are at rest.
    "rig_setup": {"presets": {"quadruped_legs": True}},
    "poses": {"ahead": body(0, 0), "left": body(-0.1, 40), "sniff": body(1, 5), "sniff_on": body(1, -18)},
    "phases": [
        {"frames": [0, 0], "pose": "ahead"},
        {"frames": [12, 24], "pose": "left", "timing_curve": "ease_in_out"},
        {"frames": [48, 72], "pose": "sniff", "timing_curve": "ease_in_out"},
        {"frames": [72, 105], "pose": "sniff_on", "timing_curve": "ease_in_out"},
        {"frames": [105, 128], "pose": "ahead", "timing_curve": "ease_in_out"},
    ],
    "procedural_layers": [
        {"type": "undulate", "target": "Tail", "period_frames": 25, "amplitude_deg": 35, "waves": 0.35},
        {"type": "bob", "target": "Hips", "period_frames": 50, "amplitude": 0.004},
        {"type": "sway", "target": "Head", "period_frames": 6, "amplitude_deg": 2, "frames": [70, 106],
         "fade_frames": 6},
    ],
}
