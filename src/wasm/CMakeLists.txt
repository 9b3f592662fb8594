# The program as WebAssembly. npm/ holds the JavaScript that hosts it.
add_executable(animspec main.cpp linked_libraries.cpp hosted_python.cpp)
target_include_directories(animspec PRIVATE ${PROJECT_SOURCE_DIR}/src)
find_library(MESHOPT_LIBRARY meshoptimizer REQUIRED)
target_link_libraries(animspec PRIVATE animspec_cli animspec_bullet animspec_draco ${MESHOPT_LIBRARY})
animspec_configure(animspec)
set_target_properties(animspec PROPERTIES OUTPUT_NAME compiler SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_options(animspec PRIVATE -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sINVOKE_RUN=0 -sEXIT_RUNTIME
                                     -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB -lnodefs.js
                                     -sEXPORTED_RUNTIME_METHODS=FS,NODEFS,ENV,callMain,stringToNewUTF8,UTF8ToString
                                     -sEXPORTED_FUNCTIONS=_main,_malloc)
