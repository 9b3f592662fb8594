animspec_module(spec PUBLIC animspec_body)
