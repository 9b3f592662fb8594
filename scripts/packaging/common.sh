# shellcheck shell=bash
# What both packages need. scripts/package sets `root`, `version`, `cache` and `dist`.
# shellcheck disable=SC2154

sources=$cache/sources

# conda_environment NAME PACKAGE...: sets `environment` to a folder that has them.
conda_environment() {
    environment=$cache/$1
    shift
    [[ -f $environment/.wanted && $(<"$environment/.wanted") == "$*" ]] && return
    if ! command -v micromamba >/dev/null; then
        echo "animspec: packages are built with compilers from conda-forge. Put micromamba on PATH." >&2
        return 1
    fi
    rm -rf "$environment"
    micromamba create --quiet --yes --prefix "$environment" --override-channels --channel conda-forge "$@" >&2
    echo "$*" >"$environment/.wanted"
}

# The source packages of this system's own distribution, with its patches. Its settings are left as they are.
fetch_sources() {
    [[ -f $sources/.fetched ]] && return
    rm -rf "$sources"
    mkdir -p "$sources"/apt/{lists/partial,parts}
    local file name
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [[ ! -f $file ]] || sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$file" >"$sources/apt/parts/${file##*/}"
    done
    local apt=(apt-get -qq -o Dir::Etc::SourceList=- -o Dir::Etc::SourceParts="$sources/apt/parts"
        -o Dir::State::Lists="$sources/apt/lists" -o Dir::Cache="$sources/apt" -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update || true
    for name in bullet draco meshoptimizer zlib giflib cpp-httplib; do
        # A mirror may list a security update whose sources it lacks. apt has checked the files' hashes.
        (cd "$sources/apt" && { "${apt[@]}" source --download-only "$name" ||
            "${apt[@]}" source --download-only "$name/$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)"; } &&
            dpkg-source -q --no-check -x "$name"_*.dsc "../$name")
    done
    rm -rf "$sources/apt"
    touch "$sources/.fetched"
}

# build_with PLATFORM CMAKE_OPTION...: builds the libraries and then animspec, and sets `build` and `prefix`.
build_with() {
    build=$root/build/package-$1
    local libraries=$build-libraries
    prefix=$libraries/prefix
    shift
    fetch_sources
    cmake -S "$root/scripts/packaging/libraries" -B "$libraries" -G Ninja --log-level=WARNING -DSOURCES="$sources" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_MESSAGE=NEVER "$@" >&2
    cmake --build "$libraries" --parallel "$(nproc)" --target install >&2
    PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig "$root/scripts/configure" "$build" -DANIMSPEC_TESTS=OFF \
        -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_INSTALL_LIBDIR=lib "$@" \
        -DCMAKE_CXX_FLAGS="-isystem $prefix/include -include cstdint -ffile-prefix-map=$root=. -ffile-prefix-map=$cache=."
    cmake --build "$build" --parallel "$(nproc)" --target animspec >&2
}

# copy_licences FOLDER: animspec's, and those of the libraries that are in both packages.
copy_licences() {
    local name
    mkdir -p "$1"
    cp "$root/docs/LICENSE" "$1/animspec.txt"
    for name in bullet draco meshoptimizer zlib giflib; do cp "$sources/$name/debian/copyright" "$1/$name.txt"; done
    for name in libeigen3 nlohmann-json3 libcli11 libtomlplusplus libstb libtinygltf libxxhash; do
        cp "/usr/share/doc/$name-dev/copyright" "$1/${name#lib}.txt"
    done
    # Debian's files refer to these for their full texts.
    cp /usr/share/common-licenses/{Apache-2.0,MPL-2.0} "$1"
    cp "$root/src/preview/player/node_modules/three/LICENSE" "$1/three.txt"
}
