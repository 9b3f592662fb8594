animspec_module(solve PUBLIC animspec_anim)
