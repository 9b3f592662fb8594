animspec_module(motion PUBLIC animspec_spec)
