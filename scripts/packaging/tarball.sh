# shellcheck shell=bash
# The program for any x86-64 Linux with glibc 2.17 or later, with its own Python.
# shellcheck disable=SC2154

python=3.13

# The standard library, less its tests and tools, and less the modules that need libraries which are not carried.
copy_python() {
    local library=$1/lib/python$python module
    mkdir -p "$library"
    tar -C "$environment/lib/python$python" -c --exclude={__pycache__,site-packages,test,idlelib,ensurepip,tkinter} \
        --exclude={turtledemo,pydoc_data,venv,'config-*','_test*','xx*','_sysconfig*'} . | tar -C "$library" -x
    cp -L "$environment/lib/libz.so.1" "$1/lib"
    for module in "$library"/lib-dynload/*.so; do
        if objdump -p "$module" | grep NEEDED | grep -qvE ' (lib(c|m|dl|pthread|rt|util|z)|ld-linux.*)\.so'; then rm "$module"; fi
    done
    # Python here writes no bytecode, and unpacking may change the times that usual bytecode is checked against.
    "$environment/bin/python" -m compileall -q --invalidation-mode unchecked-hash -s "$1" "$library"
}

# copy_conda_licences FOLDER PACKAGE...
copy_conda_licences() {
    local name unpacked
    for name in "${@:2}"; do
        unpacked=$(python3 -c 'import json, sys; print(json.load(open(sys.argv[1]))["extracted_package_dir"])' \
            "$environment/conda-meta/$name"-[0-9]*.json)
        cp -r "$unpacked/info/licenses" "$1/$name"
    done
}

package_tarball() {
    conda_environment linux gxx_linux-64=13 sysroot_linux-64=2.17 "python=$python" "libpython-static=$python" pybind11 expat
    local name=animspec-$version-linux-x86_64 compiler=$environment/bin/x86_64-conda-linux-gnu
    local linking="-static-libstdc++ -static-libgcc -fno-lto -Wl,--gc-sections -Wl,--as-needed -pthread"
    build_with linux -DCMAKE_C_COMPILER="$compiler-gcc" -DCMAKE_CXX_COMPILER="$compiler-g++" \
        -DCMAKE_{EXE,SHARED,MODULE}_LINKER_FLAGS="$linking" -DCMAKE_SKIP_RPATH=ON --no-warn-unused-cli \
        -DPython3_EXECUTABLE="$environment/bin/python" -DANIMSPEC_CARRIES_PYTHON=ON \
        -DANIMSPEC_PYTHON_ARCHIVE="$environment/lib/libpython$python.nolto.a" \
        -DANIMSPEC_EXPAT="$environment/lib/libexpat.so" -Dpybind11_DIR="$environment/share/cmake/pybind11"

    local stage=$build/$name file
    rm -rf "$stage"
    mkdir -p "$stage"/{bin,lib/animspec}
    cp "$build/animspec" "$stage/bin"
    cp "$build"/animspec_*.so "$stage/lib/animspec"
    cp "$prefix/lib/libmeshoptimizer.so" "$stage/lib"
    cp -r "$root"/{README.md,CHANGELOG.md,docs,specs} "$stage"
    copy_python "$stage"
    for file in "$stage"/{bin/animspec,lib/*.so*,lib/animspec/*.so,lib/python*/lib-dynload/*.so}; do strip "$file"; done
    # The compiler records its own folder, which must not be searched on a user's machine.
    for file in "$stage"/lib/{libmeshoptimizer.so,animspec/*.so}; do patchelf --remove-rpath "$file"; done
    # shellcheck disable=SC2016
    patchelf --set-rpath '$ORIGIN/../lib' "$stage/bin/animspec"
    copy_licences "$stage/licences"
    cp "$sources/cpp-httplib/debian/copyright" "$stage/licences/cpp-httplib.txt"
    copy_conda_licences "$stage/licences" python pybind11 libzlib
    cp "$environment/share/licenses/libstdc++/RUNTIME.LIBRARY.EXCEPTION" "$stage/licences/libstdc++.txt"

    tar -C "$build" --sort=name --owner=0 --group=0 --numeric-owner --mtime=2000-01-01 -c "$name" | gzip -n >"$dist/$name.tar.gz"
    echo "$dist/$name.tar.gz"
}
