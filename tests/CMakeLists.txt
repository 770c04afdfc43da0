if(NOT TARGET GTest::gmock)
  find_package(GTest CONFIG REQUIRED)
endif()

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH beside_checkout)
set(BT_FLUID_SHARED_DATA "${beside_checkout}/shared/data" CACHE PATH
  "Outside data files. The tests that read one are skipped without it.")

option(BT_FLUID_LONG_CASES "Run the cases of tests/long_cases.txt too" ON)
set(BT_FLUID_PORT "" CACHE STRING "Build only the physics tests, and start their names with this")

# A fuzzer brings its own main, and a replaced `new` must not be inlined into its callers.
set_source_files_properties(main.cpp allocation/counting_new.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(bt_fluid_test_support STATIC main.cpp ${support})
target_link_libraries(bt_fluid_test_support PUBLIC bt_fluid::internal hwy::hwy GTest::gmock)
target_compile_definitions(bt_fluid_test_support PUBLIC
  BT_FLUID_SHARED_DATA="${BT_FLUID_SHARED_DATA}"
  BT_FLUID_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(TARGET BulletSoftBody)
  target_link_libraries(bt_fluid_test_support PUBLIC BulletSoftBody)
endif()
if(EMSCRIPTEN)
  # The stack has Emscripten's default size of 64 KB. It is first in memory, so an overflow traps.
  target_link_options(bt_fluid_test_support PUBLIC
    -sNODERAWFS -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME --profiling-funcs LINKER:--stack-first)
endif()
bt_fluid_warnings(bt_fluid_test_support)
bt_fluid_optimize_lightly(bt_fluid_test_support -Og)
bt_fluid_precompile(bt_fluid_test_support <deque> <fstream> <random> <thread> <gmock/gmock.h>)

set(prefix ${precision})
if(BT_FLUID_SANITIZER)
  set(prefix ${BT_FLUID_SANITIZER})
elseif(BT_FLUID_PORT)
  set(prefix ${BT_FLUID_PORT})
endif()

add_custom_target(port_tests)

function(add_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "FILTER" "SOURCES;LAUNCHER")
  add_executable(test_${name} ${test_SOURCES})
  add_dependencies(port_tests test_${name})
  target_link_libraries(test_${name} PRIVATE bt_fluid_test_support)
  bt_fluid_warnings(test_${name})
  bt_fluid_optimize_lightly(test_${name} -Og)
  if(BT_FLUID_DEVELOPER)
    target_precompile_headers(test_${name} REUSE_FROM bt_fluid_test_support)
  endif()
  list(TRANSFORM test_FILTER PREPEND --gtest_filter=)
  add_test(NAME ${prefix}.${name} COMMAND ${test_LAUNCHER} ${CMAKE_CROSSCOMPILING_EMULATOR}
    $<TARGET_FILE:test_${name}> --gtest_brief=1 ${test_FILTER})
  if(WIN32)
    # Under Wine, a program that crashes can exit with status 0.
    set_tests_properties(${prefix}.${name} PROPERTIES
      PASS_REGULAR_EXPRESSION "\\[  PASSED  \\]" FAIL_REGULAR_EXPRESSION "\\[  FAILED  \\]")
  endif()
endfunction()

if(BT_FLUID_SANITIZER STREQUAL "thread")
  add_test_program(threads SOURCES step/pipeline_test.cpp shipping/worlds_test.cpp
    wakes/riding_test.cpp rotors/rotorcraft_test.cpp geometry/moving_children_test.cpp
    FILTER *Threads*)
  return()
endif()

# Every other folder of C++ files is one program, test_FOLDER.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
list(REMOVE_ITEM folders benchmarks consumer fuzz shader support tables)
if(BT_FLUID_PORT)
  list(REMOVE_ITEM folders scenes)
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS long_cases.txt)
file(STRINGS long_cases.txt long_cases REGEX "^[^# ]+$")
list(JOIN long_cases ":" long_cases)
foreach(folder IN LISTS folders)
  set(skipped "")
  if(BT_FLUID_SANITIZER AND folder MATCHES "^(aboard|allocation|coupling|geometry|state|step)$")
    # These handle memory in many ways, so even their long cases run under the sanitizers.
    set(skipped Soak.*MooredBoats)
  elseif(BT_FLUID_SANITIZER OR NOT BT_FLUID_LONG_CASES)
    set(skipped ${long_cases})
  endif()
  if(EMSCRIPTEN)
    string(APPEND skipped :*Thread*)  # This build has none.
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_test_program(${folder} SOURCES ${sources} FILTER -${skipped})
endforeach()

# CTest starts these first, so that no core waits for them at the end.
set_tests_properties(${prefix}.coupling ${prefix}.wakes ${prefix}.shipping PROPERTIES COST 50)

# Vector code includes itself once for each instruction set.
set_target_properties(test_simd PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(test_coupling PRIVATE BT_FLUID_IS_SANITIZED=$<BOOL:${BT_FLUID_SANITIZER}>)
target_link_libraries(test_boat PRIVATE bt_fluid_scenes)
if(TARGET test_scenes)
  target_link_libraries(test_scenes PRIVATE bt_fluid_scenes)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Bullet's soft-body headers trip it, system headers though they are.
  target_compile_options(test_coupling PRIVATE -Wno-maybe-uninitialized)
  target_compile_options(test_shipping PRIVATE -Wno-maybe-uninitialized)
  # From GCC 13 on, it takes a body that a helper returns for a part of a temporary argument.
  foreach(folder IN ITEMS aboard validation water)
    target_compile_options(test_${folder} PRIVATE -Wno-dangling-reference)
  endforeach()
endif()

if(TARGET bt_fluid_glad AND NOT BT_FLUID_PORT)
  find_package(glfw3 3.3 REQUIRED)
  find_program(BT_FLUID_XVFB_RUN xvfb-run)
  set(launcher "")
  if(BT_FLUID_XVFB_RUN)
    set(launcher "${BT_FLUID_XVFB_RUN}" --auto-servernum "--server-args=-screen 0 64x64x24")
  endif()
  file(GLOB sources CONFIGURE_DEPENDS shader/*.cpp)
  add_test_program(shader SOURCES ${sources} LAUNCHER ${launcher})
  target_link_libraries(test_shader PRIVATE bt_fluid_glad glfw ${CMAKE_DL_LIBS})
  find_program(BT_FLUID_GLSLANG glslangValidator)
  if(BT_FLUID_GLSLANG)
    target_compile_definitions(test_shader PRIVATE "BT_FLUID_GLSLANG=\"${BT_FLUID_GLSLANG}\"")
  endif()
endif()

if(CMAKE_CROSSCOMPILING OR BT_FLUID_PORT)
  return()
endif()
add_subdirectory(fuzz)
if(NOT BT_FLUID_SANITIZER)
  set(check_layers -P "${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake")
  add_test(NAME ${prefix}.layers COMMAND ${CMAKE_COMMAND} -D "ROOT=${PROJECT_SOURCE_DIR}" ${check_layers})
  set(bad_tree "${CMAKE_CURRENT_BINARY_DIR}/bad_layers")
  file(WRITE "${bad_tree}/bt_fluid/core/low.h" "#include \"bt_fluid/world/high.h\"\n")
  add_test(NAME ${prefix}.layers_catch_an_upward_include
    COMMAND ${CMAKE_COMMAND} -D "ROOT=${bad_tree}" ${check_layers})
  set_tests_properties(${prefix}.layers_catch_an_upward_include PROPERTIES
    PASS_REGULAR_EXPRESSION "core/low.h includes bt_fluid/world/high.h")

  if(precision STREQUAL "single")
    add_subdirectory(benchmarks)
  endif()
  add_subdirectory(tables)
  add_subdirectory(validation/page)
  include(consumer/tests.cmake)
endif()
