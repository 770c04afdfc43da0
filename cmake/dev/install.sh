# shellcheck shell=bash
# The part of ./dev that installs things. Debian's packages go into the system, and all else goes
# into build/.

library_packages=(g++ cmake ninja-build pkg-config git libbullet-dev libhwy-dev)
demo_packages=(libglfw3-dev libgl-dev libgl1-mesa-dri python3-glad libimgui-dev
    libtinyobjloader-dev libstb-dev libcli11-dev fonts-dejavu-core)
headless_packages=(xvfb xauth)
test_packages=(libgtest-dev libgmock-dev libbenchmark-dev glslang-tools)
sanitizer_packages=(clang libclang-rt-dev llvm)
arm_packages=(g++-aarch64-linux-gnu qemu-user)
windows_packages=(g++-mingw-w64-x86-64-posix wine wine64)
source_packages=(dpkg-dev)
web_packages=(fonts-dejavu-core fonttools)
browser_packages=(chromium)
plot_packages=(gnuplot-nox)
picture_packages=(pngquant webp)
reference_packages=(doxygen)
lint_packages=(clang-format clang-tidy)
all_packages=("${library_packages[@]}" "${demo_packages[@]}" "${headless_packages[@]}"
    "${test_packages[@]}" "${sanitizer_packages[@]}" "${arm_packages[@]}" "${windows_packages[@]}"
    "${source_packages[@]}" "${web_packages[@]}" "${browser_packages[@]}" "${plot_packages[@]}"
    "${picture_packages[@]}" "${reference_packages[@]}" "${lint_packages[@]}")

# The Arm builds of these are unpacked in the build folder, and not installed.
arm_libraries=(libbullet-dev libhwy-dev libgtest-dev libgmock-dev libtinyobjloader-dev)
# The ports build these from Debian's sources.
source_libraries=(bullet highway googletest tinyobjloader imgui)

# need PACKAGE... installs those of Debian's packages that are missing.
need() {
    local package missing=() wanted=("${library_packages[@]}" "$@")
    if ! has apt-get || ! has dpkg-query; then
        say "install what your system calls these Debian packages: ${wanted[*]}"
        return
    fi
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) == *[ih]i* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    # A machine that has just started is often busy with its own upgrades.
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    if ((EUID != 0)); then
        has sudo || fail "there is no sudo, so run this as root: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    say "installing ${missing[*]}"
    "${apt[@]}" update || say "some package lists are stale; trying with them"
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" ||
        fail "could not install ${missing[*]}"
}

# need_conda NAME PACKAGE... installs packages of conda-forge in build/tools/NAME.
need_conda() {
    local folder=$build/tools/$1
    shift
    [[ $(cat "$folder/list" 2>/dev/null) != "$*" ]] || return 0
    has micromamba ||
        fail "this needs $* from conda-forge; install micromamba: https://mamba.readthedocs.io"
    say "installing $* in $folder"
    rm -rf "$folder"
    micromamba create -qy -p "$folder" --override-channels -c conda-forge "$@" >&2 ||
        fail "could not install $*"
    echo "$*" >"$folder/list"
}

# need_npm NAME PACKAGE installs a package of npm in build/tools/NAME.
need_npm() {
    [[ $(cat "$build/tools/$1/list" 2>/dev/null) != "$2" ]] || return 0
    npm install --silent --no-audit --prefix "$build/tools/$1" "$2" || fail "could not install $2"
    echo "$2" >"$build/tools/$1/list"
}

# apt reads the machine's own sources here, but keeps its lists and its cache in the build folder.
# The machine thus gains no second architecture, and root is not needed.
unpack_arm_libraries() {
    local packages=$build/arm/packages work=$build/arm/apt log archive shared_libraries
    [[ $(cat "$packages/list" 2>/dev/null) != "${arm_libraries[*]}" ]] || return 0
    has apt-get || fail "the tests on Arm need Debian's packages, and there is no apt-get"

    say "downloading for Arm: ${arm_libraries[*]}"
    rm -rf "$packages" "$work"
    mkdir -p "$packages" "$work/lists/partial"
    touch "$work/status"
    local options=(-o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::Cache="$work"
        -o Dir::State::Lists="$work/lists" -o Dir::State::Status="$work/status")
    # A source that fails matters only if a package is then missing.
    log=$(apt-get "${options[@]}" -qq update 2>&1) || true
    mapfile -t shared_libraries < <(
        LC_ALL=C apt-cache "${options[@]}" depends --important "${arm_libraries[@]}" |
            sed -n 's/^ *Depends: \(lib.*\)/\1/p')
    log+=$'\n'$(cd "$work" &&
        apt-get "${options[@]}" -qq download "${arm_libraries[@]}" "${shared_libraries[@]}" 2>&1) ||
        fail "could not download them; apt's sources must offer arm64, as Debian's do:$log"
    for archive in "$work"/*.deb; do dpkg-deb --extract "$archive" "$packages"; done
    rm -rf "$work"
    echo "${arm_libraries[*]}" >"$packages/list"
}

# Unpacks each of the source libraries in build/sources, in the same private way.
unpack_sources() {
    local sources=$build/sources work=$build/sources/apt log name
    [[ $(cat "$sources/list" 2>/dev/null) != "${source_libraries[*]}" ]] || return 0
    has apt-get || fail "this needs Debian's source packages, and there is no apt-get"
    need "${source_packages[@]}"

    say "downloading the sources of ${source_libraries[*]}"
    rm -rf "$sources"
    mkdir -p "$work/lists/partial" "$work/parts"
    # The machine's list, in either of apt's formats, with sources in place of binaries.
    for name in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [[ -f $name ]] || continue
        sed -e 's/^Types:.*/Types: deb-src/' -e '/^deb-src /d' -e 's/^deb /deb-src /' "$name" \
            >"$work/parts/${name##*/}"
    done
    local options=(-o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/parts"
        -o Dir::Cache="$work" -o Dir::State::Lists="$work/lists")
    log=$(apt-get "${options[@]}" -qq update 2>&1) || true
    log+=$'\n'$(cd "$work" &&
        apt-get "${options[@]}" -qq source --download-only "${source_libraries[@]}" 2>&1) ||
        fail "could not download them:$log"
    for name in "${source_libraries[@]}"; do
        log=$(dpkg-source --no-copy --extract "$work/$name"_*.dsc "$sources/$name" 2>&1) ||
            fail "$log"
    done
    rm -rf "$work"
    echo "${source_libraries[*]}" >"$sources/list"
}
