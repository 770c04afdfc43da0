file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
if(BT_FLUID_SHARED_LIBRARY)
  add_library(bt_fluid SHARED ${sources})
else()
  add_library(bt_fluid STATIC ${sources})
endif()
add_library(bt_fluid::bt_fluid ALIAS bt_fluid)
set_target_properties(bt_fluid PROPERTIES POSITION_INDEPENDENT_CODE ON LINKER_LANGUAGE CXX)
target_compile_features(bt_fluid PUBLIC cxx_std_17)
target_include_directories(bt_fluid PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_definitions(bt_fluid PUBLIC
  BT_FLUID_SCALAR_SIZE=$<IF:$<STREQUAL:${precision},double>,8,4>)
target_link_libraries(bt_fluid PUBLIC bt_fluid::bullet PRIVATE hwy::hwy)
bt_fluid_warnings(bt_fluid)
bt_fluid_precompile(bt_fluid)
bt_fluid_unite_by_folder(bt_fluid)

# bt_fluid::internal is the same code with its private names in reach, for the tests.
if(BT_FLUID_SHARED_LIBRARY)
  include(../cmake/shared_library.cmake)
else()
  add_library(bt_fluid::internal ALIAS bt_fluid)
endif()

# The checks for NaN need IEEE arithmetic, whatever the game asks for in its own code.
if(MSVC)
  target_compile_options(bt_fluid PRIVATE /fp:precise)
else()
  target_compile_options(bt_fluid PRIVATE
    -fno-fast-math
    -fno-math-errno  # Lets a square root be one instruction.
    $<$<CONFIG:>:-O2>)  # For a game that names no build type.
  # A hull's added mass must be the same on every instruction set.
  set_source_files_properties(geometry/panel_kernel.cpp PROPERTIES
    COMPILE_FLAGS -ffp-contract=off SKIP_PRECOMPILE_HEADERS ON)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Position-independent code otherwise never inlines a function that has external linkage.
  target_compile_options(bt_fluid PRIVATE -fno-semantic-interposition)
  if(MINGW)
    # GCC's bug 54412: on Windows it can spill AVX registers to a stack that it has not aligned.
    # The assembler has this option from binutils 2.38 on.
    include(CheckCXXCompilerFlag)
    check_cxx_compiler_flag(-Wa,-muse-unaligned-vector-move BT_FLUID_HAS_UNALIGNED_MOVES)
    target_compile_options(bt_fluid PRIVATE
      $<$<BOOL:${BT_FLUID_HAS_UNALIGNED_MOVES}>:-Wa,-muse-unaligned-vector-move>)
  endif()
endif()
if(BT_FLUID_SANITIZER)
  bt_fluid_sanitize_vector_code(${sources})
endif()
