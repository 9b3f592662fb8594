option(ANIMSPEC_STATIC_PYTHON "Link CPython statically where that works, which starts faster" ON)
set(ANIMSPEC_PYTHON_ARCHIVE "" CACHE FILEPATH "CPython's static library, if it is not where Python says")
option(ANIMSPEC_CARRIES_PYTHON "Look for Python's standard library in lib/, beside the program's folder" OFF)

# A pyenv or conda Python on PATH may be gone tomorrow. Set Python3_EXECUTABLE to choose another.
if(NOT Python3_EXECUTABLE AND NOT Python3_ROOT_DIR AND EXISTS /usr/bin/python3)
    set(Python3_EXECUTABLE /usr/bin/python3)
endif()
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter Development.Embed)
set(PYBIND11_NOPYTHON ON)
find_package(pybind11 CONFIG REQUIRED)

include(CheckCXXSourceRuns)

function(animspec_ask_python result expression)
    execute_process(COMMAND ${Python3_EXECUTABLE} -I -c
                            "import sys; from sysconfig import get_config_var as var, get_path; print(${expression})"
                    OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(${result} "${answer}" PARENT_SCOPE)
endfunction()

# Sets `result` to what links the static interpreter into a program, or to nothing if that fails here.
function(animspec_static_python result)
    set(${result} "" PARENT_SCOPE)
    animspec_ask_python(archive "var('LIBPL') + '/' + var('LIBRARY')")
    if(ANIMSPEC_PYTHON_ARCHIVE)
        set(archive ${ANIMSPEC_PYTHON_ARCHIVE})
    endif()
    if(NOT ANIMSPEC_STATIC_PYTHON OR CMAKE_CROSSCOMPILING OR NOT EXISTS "${archive}")
        return()
    endif()
    # Built-in modules need these two. As archives, they cost nothing at start-up.
    find_library(ANIMSPEC_EXPAT NAMES libexpat.a expat)
    find_library(ANIMSPEC_ZLIB NAMES libz.a z)
    if(NOT ANIMSPEC_EXPAT OR NOT ANIMSPEC_ZLIB)
        return()
    endif()
    # The archive is not position-independent, and lib-dynload's modules look for Python in the program.
    set(link ${archive} ${ANIMSPEC_EXPAT} ${ANIMSPEC_ZLIB} m util pthread ${CMAKE_DL_LIBS} -no-pie
             -Wl,--export-dynamic-symbol=Py* -Wl,--export-dynamic-symbol=_Py*)
    set(CMAKE_REQUIRED_INCLUDES ${Python3_INCLUDE_DIRS})
    set(CMAKE_REQUIRED_LIBRARIES ${link})
    check_cxx_source_runs("#include <Python.h>
                           #include <dlfcn.h>
                           int main(int count, char**) {
                               if (count > 1) Py_Initialize();
                               return dlsym(RTLD_DEFAULT, \"PyList_New\") == nullptr;
                           }" ANIMSPEC_STATIC_PYTHON_WORKS)
    if(ANIMSPEC_STATIC_PYTHON_WORKS)
        set(${result} ${link} PARENT_SCOPE)
    endif()
endfunction()

# Links CPython into `target` and every program that uses it.
function(animspec_embed_python target)
    animspec_static_python(static_python)
    if(static_python)
        target_include_directories(${target} SYSTEM PRIVATE ${Python3_INCLUDE_DIRS})
        target_link_libraries(${target} PRIVATE ${static_python})
    else()
        target_link_libraries(${target} PRIVATE Python3::Python)
    endif()
endfunction()

# Tells the sources of `target` where CPython and its standard library are.
function(animspec_locate_python target)
    animspec_ask_python(home "sys.base_prefix")
    animspec_ask_python(library "get_path('stdlib')")
    animspec_ask_python(extensions "var('DESTSHARED')")
    set(program ${Python3_EXECUTABLE})
    if(ANIMSPEC_CARRIES_PYTHON)
        set(program animspec)
        set(home ..)
        set(library ../lib/python${Python3_VERSION_MAJOR}.${Python3_VERSION_MINOR})
        set(extensions ${library}/lib-dynload)
    endif()
    target_compile_definitions(${target} PRIVATE ANIMSPEC_PYTHON_PROGRAM="${program}"
                                                 ANIMSPEC_PYTHON_HOME="${home}"
                                                 ANIMSPEC_PYTHON_LIBRARY="${library}"
                                                 ANIMSPEC_PYTHON_EXTENSIONS="${extensions}")
endfunction()
