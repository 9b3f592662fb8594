animspec_module(build PUBLIC animspec_bake animspec_lint animspec_gltf animspec_python animspec_preview
                      PRIVATE animspec_import animspec_physics)

# Only the headers of toml++ are used: its shared library would be loaded at every start.
find_package(tomlplusplus REQUIRED)
target_include_directories(animspec_build SYSTEM
                           PRIVATE $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
