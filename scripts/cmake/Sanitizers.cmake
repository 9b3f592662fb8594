# AddressSanitizer and UndefinedBehaviorSanitizer for every target, with the coverage that libFuzzer steers by,
# so that one build serves both the tests and the fuzzers.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    message(FATAL_ERROR "ANIMSPEC_SANITIZE needs Clang: add -DCMAKE_CXX_COMPILER=clang++")
endif()

add_compile_options(-O1 -gline-tables-only -fno-omit-frame-pointer
                    -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
add_link_options(-fsanitize=address,undefined)

# An index past a vector's size but within its capacity, or an empty optional, is invisible to the sanitizers.
add_compile_definitions(_GLIBCXX_ASSERTIONS)

# These keep the build short. The checks left out come with every member call, of which Eigen makes thousands.
# AddressSanitizer still finds bad pointers, and the modules that read raw bytes keep the alignment check.
set(reads_bytes "$<IN_LIST:$<TARGET_PROPERTY:NAME>,animspec_formats$<SEMICOLON>animspec_script>")
add_compile_options(-fsanitize-address-outline-instrumentation -fno-sanitize=null,object-size,vptr
                    "$<$<NOT:${reads_bytes}>:-fno-sanitize=alignment>")

# Optimising instrumented code is slow, and pays only in the modules that hold the inner loops.
set(hot_modules animspec_base animspec_anim animspec_solve animspec_body animspec_export)
list(JOIN hot_modules "$<SEMICOLON>" hot_modules)
add_compile_options("$<$<NOT:$<IN_LIST:$<TARGET_PROPERTY:NAME>,${hot_modules}>>:-O0>")
