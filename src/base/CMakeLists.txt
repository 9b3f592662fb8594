find_package(nlohmann_json REQUIRED)

animspec_module(base PRIVATE nlohmann_json::nlohmann_json)
