animspec_module(project PUBLIC animspec_compile)

# Only the headers of toml++ are used: its shared library would be loaded at every start.
find_package(tomlplusplus REQUIRED)
target_include_directories(animspec_project SYSTEM
                           PRIVATE $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
