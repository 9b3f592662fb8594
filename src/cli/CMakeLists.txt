animspec_module(cli PUBLIC animspec_build)
