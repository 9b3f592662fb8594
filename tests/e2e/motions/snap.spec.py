"""Poses that are held and then jump: on two frames in a row, after long holds, and on the last frame."""

FRAMES = [0, 7, 8, 20, 31, 44, 53, 61]


def point(angle):
    return {"Hips": {"yaw": angle / 2, "location": [0, angle / 500, 0]}, "UpperArmL": {"pitch": 60 + angle}}


ANIMATION = {
    "name": "snap",
    "duration_frames": FRAMES[-1],
    "conventions": {"neutral": "standing"},
    "poses": {f"at{frame}": point((-1) ** i * 5 * i) for i, frame in enumerate(FRAMES)},
    "phases": [
        {"frames": [start, end], "pose": f"at{start}", "timing_curve": "constant"}
        for start, end in zip(FRAMES, [*FRAMES[1:], FRAMES[-1]])
    ],
}
