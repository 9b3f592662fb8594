# Keeps a pyenv or conda Python that happens to be active out of the build. It may be gone tomorrow.

# These would be applied to the system's Python, which then cannot start.
unset(ENV{PYTHONHOME})
unset(ENV{PYTHONPATH})

# CMake looks for packages beside each folder of PATH in turn, so a conda environment would win over the system.
# It goes last. To prefer it, name it in CMAKE_PREFIX_PATH.
string(REPLACE ":" ";" path_folders "$ENV{PATH}")
foreach(folder IN LISTS path_folders)
    if(IS_DIRECTORY "${folder}/../conda-meta")
        list(REMOVE_ITEM path_folders "${folder}")
        list(APPEND path_folders "${folder}")
    endif()
endforeach()
list(JOIN path_folders ":" reordered_path)
set(ENV{PATH} "${reordered_path}")
