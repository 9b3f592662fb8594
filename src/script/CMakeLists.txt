if(EMSCRIPTEN)
    # It has no processes. src/wasm runs specs through its host.
    animspec_module(script EXCEPT worker spawned process.cpp evaluator.cpp PUBLIC animspec_platform)
    target_compile_definitions(animspec_script PRIVATE ANIMSPEC_PYTHON_LIBRARY="/lib")
    return()
endif()

include(${CMAKE_CURRENT_SOURCE_DIR}/EmbeddedPython.cmake)

animspec_module(script EXCEPT worker spawned PUBLIC animspec_platform)
animspec_locate_python(animspec_script)

animspec_module(script_worker FOLDER worker PRIVATE animspec_script pybind11::headers)
animspec_locate_python(animspec_script_worker)
animspec_embed_python(animspec_script_worker)

animspec_module(script_spawned FOLDER spawned PRIVATE animspec_script)

# Each defines launch.hpp. A program gets CPython; the shared library must never bring it into its host.
foreach(part worker spawned)
    target_compile_definitions(animspec_script_${part} PRIVATE ANIMSPEC_VERSION="${PROJECT_VERSION}")
endforeach()
target_link_libraries(animspec_script INTERFACE
                      $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:animspec_script_worker>
                      $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,SHARED_LIBRARY>:animspec_script_spawned>)
