# Builds for WebAssembly with the Emscripten that is on the PATH, and runs the programs under Node.

execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten_root
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include("${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake")

# From -O2 on, a link runs Binaryen, and conda-forge's is too old for its compiler.
set(CMAKE_EXE_LINKER_FLAGS_RELEASE -O1 CACHE STRING "")
