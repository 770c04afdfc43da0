# shellcheck shell=bash
# The part of ./dev that builds for other platforms, other compilers and package managers.

all_ports=(windows arm wasm wasm-plain gcc clang)
conda_libraries=(bullet-cpp=3.25 libhwy=1.4)

# prepare_port PORT installs what the preset of that name needs, and sets up this shell for it.
prepare_port() {
    [[ $1 == arm ]] || unpack_sources
    case $1 in
        arm)
            need "${arm_packages[@]}"
            unpack_arm_libraries
            ;;
        windows)
            need "${windows_packages[@]}"
            export WINEPREFIX=$build/tools/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
            mkdir -p "$WINEPREFIX"
            # Two programs that start at once would both try to fill the folder.
            [[ -f $WINEPREFIX/system.reg ]] || { wineboot --init && wineserver --wait; } >&2
            ;;
        wasm*)
            need "${web_packages[@]}"
            need_conda emscripten emscripten=4.0.9
            PATH=$build/tools/emscripten/bin:$PATH
            ;;
        gcc) need_conda gcc gxx=16 "${conda_libraries[@]}" ;;
        clang) need_conda clang clangxx=23 libcxx-devel "${conda_libraries[@]}" ;;
    esac
}

# run_port PORT [OPTION...]
run_port() {
    prepare_port "$1"
    configure "$1"
    compile "$1" port_tests
    run_ctest "$build/$1" --timeout 1200 "${@:2}"
}

# run_ports [PORT...] [OPTION...] goes on past a port that fails.
run_ports() {
    local port ports=() failed=()
    while (($#)) && [[ $1 != -* ]]; do
        [[ " ${all_ports[*]} " == *" $1 "* ]] ||
            fail "there is no port '$1'; there are: ${all_ports[*]}"
        ports+=("$1")
        shift
    done
    ((${#ports[@]})) || ports=("${all_ports[@]}")
    for port in "${ports[@]}"; do
        say "port $port"
        # As a job of its own it stops at its first error, and leaves this shell as it was.
        run_port "$port" "$@" &
        wait $! || failed+=("$port")
    done
    ((${#failed[@]} == 0)) || fail "these ports failed: ${failed[*]}"
    say "these ports passed: ${ports[*]}"
}

build_web() {
    prepare_port wasm
    configure wasm
    compile wasm bt_fluid_web
    rm -rf "$build/web"
    cmake --install "$build/wasm" --component web --prefix "$build/web" >/dev/null
    say "the demos are in $build/web; to serve them: python3 -m http.server -d $build/web"
}

# run_browser_tests [OPTION...]
run_browser_tests() {
    build_web
    need "${browser_packages[@]}"
    need_npm playwright playwright-core@1.64.1
    NODE_PATH=$build/tools/playwright/node_modules BT_FLUID_BUILD=$build \
        BT_FLUID_CHROMIUM=${BT_FLUID_CHROMIUM:-$(command -v chromium)} \
        node --test "$@" "$root/tests/web/page_test.js"
}

# Conan gets a home of its own, in which the system's Bullet and Highway stand for ConanCenter's.
# run_conan [OPTION...]
run_conan() {
    need
    need_conda conan conan=2
    local conan=$build/tools/conan/bin/conan system=$root/tests/conan/system
    export CONAN_HOME=$build/conan
    "$conan" profile detect --exist-ok
    "$conan" create "$system" --name bullet3 --version 3.25 --no-remote
    "$conan" create "$system" --name highway --version 1.0.3 --no-remote
    "$conan" create "$root" --no-remote "$@"
}
