# Settings for every target of the WebAssembly build. `scripts/package npm` makes it.
add_compile_options(-fwasm-exceptions "SHELL:-include ${PROJECT_SOURCE_DIR}/src/wasm/float_from_chars.hpp")
# Linking at -O2 runs wasm-opt, and conda-forge pairs this Emscripten with one that is too old for it.
add_link_options(-fwasm-exceptions -O1 -sASSERTIONS=0 -Wl,--strip-all -Wno-version-check)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
