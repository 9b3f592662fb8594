animspec_module(rig PUBLIC animspec_anim)
