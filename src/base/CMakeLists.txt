animspec_module(base PRIVATE ${CMAKE_DL_LIBS})
