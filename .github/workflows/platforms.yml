# The platforms that .ci/run cannot reach: MSVC, and Apple's Clang on Arm.
name: Platforms

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  physics:
    name: ${{ matrix.port }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { port: msvc, runner: windows-2022, triplet: x64-windows-static-md }
          - { port: macos, runner: macos-14, triplet: arm64-osx }
    defaults:
      run:
        shell: bash
    env:
      VCPKG_DEFAULT_TRIPLET: ${{ matrix.triplet }}
      VCPKG_ROOT: ${{ github.workspace }}/build/vcpkg
      TOOLCHAIN: ${{ github.workspace }}/build/vcpkg/scripts/buildsystems/vcpkg.cmake
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: microsoft/vcpkg
          path: build/vcpkg

      - name: Install the overlay port and what the tests need
        run: |
          build/vcpkg/bootstrap-vcpkg.sh -disableMetrics
          build/vcpkg/vcpkg install bt-fluid gtest tinyobjloader --overlay-ports=cmake/vcpkg

      - name: Float a raft with the port
        run: |
          cmake -S tests/consumer -B build/game -DWAY=package -DSCALAR=float \
            -DCMAKE_BUILD_TYPE=Release \
            --toolchain "$TOOLCHAIN" -DVCPKG_TARGET_TRIPLET="$VCPKG_DEFAULT_TRIPLET" \
            -DFROM="$VCPKG_ROOT/installed/$VCPKG_DEFAULT_TRIPLET"
          cmake --build build/game --config Release
          ctest --test-dir build/game -C Release --output-on-failure --no-tests=error

      - name: Run the physics tests
        run: |
          cmake -S . -B build/tests -DCMAKE_BUILD_TYPE=Release -DBT_FLUID_PORT=${{ matrix.port }} \
            --toolchain "$TOOLCHAIN" -DVCPKG_TARGET_TRIPLET="$VCPKG_DEFAULT_TRIPLET" \
            -DBT_FLUID_BULLET_CONFIG=ON -DBT_FLUID_DEMOS=OFF
          cmake --build build/tests --config Release --parallel 3 --target port_tests
          ctest --test-dir build/tests -C Release --parallel 3 --output-on-failure --no-tests=error
