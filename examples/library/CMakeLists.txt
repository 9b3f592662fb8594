cmake_minimum_required(VERSION 3.21)
project(library_example LANGUAGES C CXX)

find_package(animspec 0.2 REQUIRED)

add_executable(lean lean.cpp)
target_compile_features(lean PRIVATE cxx_std_17)
target_link_libraries(lean PRIVATE animspec::library)

add_executable(reach reach.c)
target_compile_features(reach PRIVATE c_std_99)
target_link_libraries(reach PRIVATE animspec::library)
