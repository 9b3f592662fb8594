# cmake -DNPM=... -DCACHE_DIR=... -DOUTPUT=... -P BuildPage.cmake: writes OUTPUT/page_template.cpp.
cmake_minimum_required(VERSION 3.22)
set(here "${CMAKE_CURRENT_LIST_DIR}")
file(MAKE_DIRECTORY "${OUTPUT}")

# Sets `modules` to the installed packages, if they can be had. Each lock file is installed once a machine.
function(install_packages)
    file(SHA256 "${here}/package-lock.json" hash)
    string(SUBSTRING ${hash} 0 16 hash)
    set(folder "${CACHE_DIR}/player-${hash}-${processor}")
    execute_process(COMMAND ${CMAKE_COMMAND} -E make_directory "${folder}" ERROR_QUIET)
    execute_process(COMMAND ${CMAKE_COMMAND} -E touch "${folder}/lock" RESULT_VARIABLE unwritable ERROR_QUIET)
    if(unwritable)
        set(folder "${OUTPUT}/packages-${hash}")
    endif()
    file(LOCK "${folder}/lock" GUARD FUNCTION TIMEOUT 200 RESULT_VARIABLE failed)
    if(NOT failed AND NOT EXISTS "${folder}/installed")
        file(COPY "${here}/package.json" "${here}/package-lock.json" DESTINATION "${folder}")
        execute_process(COMMAND "${NPM}" ci --omit=dev --ignore-scripts --no-audit --no-fund --fetch-retries=0
                        WORKING_DIRECTORY "${folder}" TIMEOUT 180 RESULT_VARIABLE failed OUTPUT_QUIET)
    endif()
    if(NOT failed)
        file(TOUCH "${folder}/installed")
        set(modules "${folder}/node_modules" PARENT_SCOPE)
    endif()
endfunction()

# Sets `SCRIPTS` to the player and three.js in one script, if bundling works.
function(bundle modules)
    # From a copy, so that packages installed beside the sources cannot stand in for the locked ones.
    file(REMOVE_RECURSE "${OUTPUT}/page")
    file(COPY "${here}/page" DESTINATION "${OUTPUT}")
    execute_process(COMMAND ${CMAKE_COMMAND} -E env "NODE_PATH=${modules}" "${modules}/.bin/esbuild" page/main.js
                            --bundle --minify --format=esm --target=es2022 --legal-comments=none
                    WORKING_DIRECTORY "${OUTPUT}" OUTPUT_VARIABLE code RESULT_VARIABLE failed)
    if(failed)
        return()
    endif()
    file(READ "${modules}/three/LICENSE" licence)
    file(STRINGS "${modules}/three/examples/jsm/libs/meshopt_decoder.module.js" meshopt LIMIT_COUNT 2)
    list(JOIN meshopt "\n" meshopt)
    set(SCRIPTS "<script type=\"module\">\n/* three.js ${version}\n${licence}*/\n${meshopt}\n${code}</script>" PARENT_SCOPE)
endfunction()

# Sets `SCRIPTS` to an import map that holds the player's modules, and points at a CDN for three.js.
function(link_to_cdn)
    set(cdn "https://cdn.jsdelivr.net/npm/three@${version}")
    set(map "\"three\": \"${cdn}/build/three.module.js\",\n\"three/addons/\": \"${cdn}/examples/jsm/\"")
    file(GLOB names RELATIVE "${here}/page" "${here}/page/*.js")
    foreach(name ${names})
        file(READ "${here}/page/${name}" code)
        string(REPLACE "from \"./" "from \"player/" code "${code}")
        string(HEX "${code}" code)
        string(REGEX REPLACE "(..)" "%\\1" code "${code}")
        string(APPEND map ",\n\"player/${name}\": \"data:text/javascript;charset=utf-8,${code}\"")
    endforeach()
    set(SCRIPTS "<script type=\"importmap\">{\"imports\": {\n${map}}}</script>
<script type=\"module\">import \"player/main.js\";</script>" PARENT_SCOPE)
endfunction()

file(READ "${here}/package.json" manifest)
string(JSON version GET "${manifest}" dependencies three)
cmake_host_system_information(RESULT processor QUERY OS_PLATFORM)
if(NPM)
    install_packages()
endif()
if(modules)
    bundle("${modules}")
endif()
if(SCRIPTS)
    file(REMOVE "${OUTPUT}/uses-cdn")
else()
    message(WARNING "three.js could not be bundled, which takes Node.js and npm. Players will load it from a CDN.")
    file(TOUCH "${OUTPUT}/uses-cdn")
    link_to_cdn()
    set(NOTICE "This page loads three.js ${version} from a CDN, so it needs a network. \
Build animspec with Node.js and npm for pages that work offline.")
endif()

file(READ "${here}/page/style.css" STYLE)
file(READ "${here}/page/index.html" page)
string(CONFIGURE "${page}" page @ONLY)
file(WRITE "${OUTPUT}/page_template.cpp" "#include \"preview/player/page_template.hpp\"
std::string_view animspec::preview::page_template() {
    static constexpr char kPage[] = R\"animspec_page(${page})animspec_page\";
    return {kPage, sizeof kPage - 1};
}
")
