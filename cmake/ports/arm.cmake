# Builds for 64-bit Arm with Debian's cross compiler, and runs the programs under QEMU. `./dev`
# unpacks the Arm builds of the libraries into the folder BT_FLUID_ARM_PACKAGES.

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CXX_FLAGS_INIT -Wno-psabi)  # GCC notes each call that GCC 9 would have passed differently.

set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES BT_FLUID_ARM_PACKAGES)
set(CMAKE_FIND_ROOT_PATH "${BT_FLUID_ARM_PACKAGES}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

# The Cortex-A72 has NEON but not SVE or pointer authentication, which are slow to emulate.
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu
  -E "LD_LIBRARY_PATH=${BT_FLUID_ARM_PACKAGES}/usr/lib/aarch64-linux-gnu")
