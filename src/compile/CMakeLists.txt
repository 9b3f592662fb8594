animspec_module(compile PUBLIC animspec_export animspec_lint animspec_formats animspec_script
                        PRIVATE animspec_physics)
