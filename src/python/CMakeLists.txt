include(${CMAKE_CURRENT_SOURCE_DIR}/EmbeddedPython.cmake)

animspec_module(python EXCEPT worker spawned PUBLIC animspec_base)
animspec_locate_python(animspec_python)

animspec_module(python_worker FOLDER worker PRIVATE animspec_python pybind11::headers)
animspec_locate_python(animspec_python_worker)
animspec_embed_python(animspec_python_worker)

animspec_module(python_spawned FOLDER spawned PRIVATE animspec_python)

# Each defines launch.hpp. A program gets CPython; the shared library must never bring it into its host.
foreach(part worker spawned)
    target_compile_definitions(animspec_python_${part} PRIVATE ANIMSPEC_VERSION="${PROJECT_VERSION}")
endforeach()
target_link_libraries(animspec_python INTERFACE
                      $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:animspec_python_worker>
                      $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,SHARED_LIBRARY>:animspec_python_spawned>)
