animspec_module(preview PUBLIC animspec_solve)
