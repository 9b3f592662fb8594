animspec_module(export PUBLIC animspec_motion)
