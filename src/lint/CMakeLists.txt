animspec_module(lint PUBLIC animspec_motion)
