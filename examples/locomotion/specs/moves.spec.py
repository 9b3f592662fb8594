"""Walks and runs in eight directions, with starts, stops and turns. All are in place: the game moves the hero."""

# For hips at 0.95 m: the speed ahead, and how many frames it takes to reach and to lose.
GAITS = {"walk": (1.3, 28, 30), "run": (3.4, 23, 32)}
# To the left of ahead, and the share of that speed.
DIRECTIONS = {0: 1, 45: 0.9, 90: 0.65, 135: 0.7, 180: 0.75, -135: 0.7, -90: 0.65, -45: 0.9}


def clip(name, gait, **more):
    return {"name": name, "conventions": {"hip_height": 0.95}, "gait": gait, "root_motion": "in_place", **more}


def ramp(name, frames, first, last):
    return clip(name, {"type": "auto", "speed": [{"frame": 0, "value": first}, {"frame": frames, "value": last}]})


ANIMATIONS = [
    clip(f"turn_{degrees}", {"type": "walk", "speed": 0, "turn_deg": degrees}) for degrees in (90, -90, 180)
]
for kind, (speed, to_start, to_stop) in GAITS.items():
    ANIMATIONS += [ramp(f"{kind}_start", to_start, 0, speed), ramp(f"{kind}_stop", to_stop, speed, 0)]
    ANIMATIONS += [
        clip(f"{kind}_{degrees}", {"type": kind, "speed": speed * share, "direction_deg": degrees}, loop=True)
        for degrees, share in DIRECTIONS.items()
    ]
