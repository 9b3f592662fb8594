animspec_module(body PUBLIC animspec_solve)
