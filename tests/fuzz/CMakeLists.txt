find_package(nlohmann_json REQUIRED)

# They link only with ANIMSPEC_SANITIZE. Every build knows them, so that clang-tidy does.
add_library(fuzz_support STATIC EXCLUDE_FROM_ALL json.cpp mutate.cpp)
target_include_directories(fuzz_support PUBLIC ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz_support PUBLIC animspec_base PRIVATE nlohmann_json::nlohmann_json)
animspec_configure(fuzz_support)
if(ANIMSPEC_SANITIZE)
    # Only the product's branches should steer the search.
    target_compile_options(fuzz_support PRIVATE -fno-sanitize=fuzzer-no-link,undefined)
endif()

foreach(name glb fbx bvh spec source plain)
    add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${name}_target.cpp)
    target_link_libraries(fuzz_${name} PRIVATE fuzz_support)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    animspec_configure(fuzz_${name})
endforeach()
target_link_libraries(fuzz_glb PRIVATE animspec_formats)
target_link_libraries(fuzz_fbx PRIVATE animspec_formats)
target_link_libraries(fuzz_bvh PRIVATE animspec_formats)
target_link_libraries(fuzz_spec PRIVATE animspec_compile)
target_link_libraries(fuzz_source PRIVATE animspec_script)
target_link_libraries(fuzz_plain PRIVATE animspec_script)
