include_guard()

# Sets `result` to the name by which dlopen finds this version of a shared library.
function(animspec_soname result library)
    execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${library} OUTPUT_VARIABLE headers ERROR_QUIET)
    if(headers MATCHES "SONAME +([^ \n]+)")
        set(soname ${CMAKE_MATCH_1})
    else()
        file(REAL_PATH ${library} soname)
    endif()
    set(${result} ${soname} PARENT_SCOPE)
endfunction()
