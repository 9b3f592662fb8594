include(${CMAKE_CURRENT_SOURCE_DIR}/EmbeddedPython.cmake)

animspec_module(python PUBLIC animspec_base PRIVATE pybind11::headers)
animspec_embed_python(animspec_python)
