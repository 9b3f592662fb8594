animspec_module(platform PUBLIC animspec_base PRIVATE ${CMAKE_DL_LIBS})
