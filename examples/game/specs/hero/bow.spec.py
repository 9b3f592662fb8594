from gestures import gesture

BOWED = {"Hips": {"location": [0, -0.05, -0.03]}, "Spine": {"pitch": 30}, "Head": {"pitch": 15}}

ANIMATION = gesture(BOWED, BOWED)
