from gestures import gesture

ANIMATION = gesture({"Head": {"pitch": 20}}, {"Head": {"pitch": -3}}, {"Head": {"pitch": 14}})
