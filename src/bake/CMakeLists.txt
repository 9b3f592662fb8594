animspec_module(bake PUBLIC animspec_spec)
