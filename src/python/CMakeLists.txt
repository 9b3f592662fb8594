animspec_module(python PUBLIC animspec_base)
