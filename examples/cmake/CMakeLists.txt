cmake_minimum_required(VERSION 3.21)
project(clips_example LANGUAGES NONE)

find_package(animspec REQUIRED)

animspec_add_clips(hero_clips
                   SPECS specs/glance.spec.py specs/lean.spec.py
                   RIG builtin:humanoid
                   OUTPUT_DIR assets/animations
                   STRICT NO_MESH
                   OUTPUT_VARIABLE clips)

install(FILES ${clips} DESTINATION share/game/animations)
