# shellcheck shell=bash
# The program as WebAssembly, for npm, and the playground that is built on it.
# shellcheck disable=SC2154

package_npm() {
    conda_environment emscripten emscripten=4.0.9
    local host=$root/src/wasm toolchain
    toolchain=$(find "$environment" -name Emscripten.cmake -path '*Platform*' | head -1)
    PATH=$PATH:$environment/bin build_with wasm -DCMAKE_TOOLCHAIN_FILE="$toolchain" --no-warn-unused-cli \
        -DCMAKE_FIND_ROOT_PATH="$root/build/package-wasm-libraries/prefix" -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG"

    local stage=$build/animspec
    rm -rf "$stage" "$dist/playground"
    mkdir -p "$stage"
    cp "$host"/npm/{*.js,*.py,README.md,package.json} "$build"/compiler.{mjs,wasm} "$stage"
    copy_licences "$stage/licences"
    cp "${toolchain%/cmake/*}/LICENSE" "$stage/licences/emscripten.txt"
    "$root/scripts/linters/node_modules/.bin/tsc" --allowJs --declaration --emitDeclarationOnly --skipLibCheck \
        --target es2022 --module nodenext --typeRoots "$root/scripts/linters/node_modules/@types" --types node \
        --outDir "$build/types" "$host/npm/index.js"
    cp "$build/types/index.d.ts" "$stage"
    (cd "$stage" && npm pkg set version="$version" && npm pack --silent --pack-destination "$dist" >/dev/null)

    mkdir -p "$dist/playground/pyodide"
    cp -r "$host"/playground/* "$stage" "$dist/playground"
    cp "$host"/npm/node_modules/pyodide/{pyodide{.mjs,.asm.js,.asm.wasm,-lock.json},python_stdlib.zip} "$dist/playground/pyodide"
    (cd "$root/specs" && node -p 'JSON.stringify(process.argv.slice(1).map((name) => path.basename(name, ".spec.py")))' \
        ./*.spec.py >"$dist/playground/starters.json")
    cp /usr/share/common-licenses/MPL-2.0 "$dist/playground/pyodide/LICENSE"
    echo "$dist/animspec-$version.tgz"
    echo "$dist/playground/index.html"
}
