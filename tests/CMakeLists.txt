find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck REQUIRED)

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH beside_checkout)
set(BT_FLUID_SHARED_DATA "${beside_checkout}/shared/data" CACHE PATH
  "Outside data files. The tests that read one are skipped without it.")

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(bt_fluid_test_support STATIC main.cpp ${support})
target_link_libraries(bt_fluid_test_support PUBLIC bt_fluid hwy::hwy GTest::gmock rapidcheck)
target_compile_definitions(bt_fluid_test_support PUBLIC
  BT_FLUID_SHARED_DATA="${BT_FLUID_SHARED_DATA}"
  BT_FLUID_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
bt_fluid_warnings(bt_fluid_test_support)
bt_fluid_optimize_lightly(bt_fluid_test_support)
bt_fluid_precompile(bt_fluid_test_support <btBulletDynamicsCommon.h> <gtest/gtest.h>)

# Every other folder of C++ files is one program, test_FOLDER.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
list(REMOVE_ITEM folders benchmarks consumer support)
if(NOT TARGET bt_fluid_glad)
  list(REMOVE_ITEM folders shader)
endif()
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE bt_fluid_test_support)
  bt_fluid_warnings(test_${folder})
  bt_fluid_optimize_lightly(test_${folder})
  if(BT_FLUID_DEVELOPER)
    target_precompile_headers(test_${folder} REUSE_FROM bt_fluid_test_support)
  endif()
  set(launcher "")
  if(folder STREQUAL "shader")
    find_package(glfw3 3.3 REQUIRED)
    target_link_libraries(test_shader PRIVATE bt_fluid_glad glfw ${CMAKE_DL_LIBS})
    find_program(BT_FLUID_XVFB_RUN xvfb-run)
    if(BT_FLUID_XVFB_RUN)
      set(launcher "${BT_FLUID_XVFB_RUN}" --auto-servernum "--server-args=-screen 0 64x64x24")
    endif()
  endif()
  add_test(NAME ${precision}.${folder} COMMAND ${launcher} $<TARGET_FILE:test_${folder}> --gtest_brief=1)
  set_tests_properties(${precision}.${folder} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endforeach()

if(TARGET test_scenes)
  target_link_libraries(test_scenes PRIVATE bt_fluid_scenes)
endif()

target_link_libraries(test_boat PRIVATE bt_fluid_scenes)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Bullet's soft-body headers trip it, system headers though they are.
  target_compile_options(test_shipping PRIVATE -Wno-maybe-uninitialized)
endif()

add_subdirectory(benchmarks)
if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/validation/page/CMakeLists.txt")
  add_subdirectory(validation/page)
endif()
include(consumer/tests.cmake)
