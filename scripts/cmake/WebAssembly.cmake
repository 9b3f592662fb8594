# Settings for every target of the WebAssembly build. `scripts/package npm` makes it.
add_compile_options(-fwasm-exceptions "SHELL:-include ${PROJECT_SOURCE_DIR}/src/wasm/float_from_chars.hpp")
add_link_options(-fwasm-exceptions)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
