animspec_module(base)
