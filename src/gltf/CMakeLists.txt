find_package(nlohmann_json REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(meshoptimizer REQUIRED)

animspec_module(gltf PUBLIC animspec_anim
                     PRIVATE nlohmann_json::nlohmann_json TinyGLTF::TinyGLTF meshoptimizer::meshoptimizer)
