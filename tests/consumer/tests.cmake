# The ways in which a game gets bt_fluid. Only `fetch` builds the library again.

set(tools "${CMAKE_CURRENT_BINARY_DIR}/consumer/tools.cmake")
file(WRITE "${tools}" "")
foreach(name IN ITEMS CMAKE_GENERATOR CMAKE_MAKE_PROGRAM CMAKE_TOOLCHAIN_FILE CMAKE_CXX_COMPILER
    CMAKE_CXX_COMPILER_LAUNCHER CMAKE_CXX_FLAGS CMAKE_PREFIX_PATH BULLET_ROOT hwy_DIR)
  if(${name})
    file(APPEND "${tools}" "set(${name} [[${${name}}]] CACHE STRING \"\")\n")
  endif()
endforeach()

function(add_consumer_test name way)
  cmake_parse_arguments(PARSE_ARGV 2 test "COMPILE_ONLY;CONFIGURE_ONLY" "REFUSAL" "OPTIONS")
  add_test(NAME ${precision}.consumer.${name} COMMAND "${CMAKE_COMMAND}"
    "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DBUILD=${PROJECT_BINARY_DIR}" "-DCONFIG=$<CONFIG>"
    "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/consumer/${name}" "-DTOOLS=${tools}" "-DWAY=${way}"
    "-DOPTIONS=${test_OPTIONS}" "-DREFUSAL=${test_REFUSAL}" "-DCOMPILE_ONLY=${test_COMPILE_ONLY}"
    "-DCONFIGURE_ONLY=${test_CONFIGURE_ONLY}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run.cmake")
endfunction()

# The tests that mix precisions need a system with both, as Debian is.
find_library(BT_FLUID_SECOND_BULLET BulletDynamics-float64)
mark_as_advanced(BT_FLUID_SECOND_BULLET)

if(precision STREQUAL "single")
  add_consumer_test(fetch fetch OPTIONS -DSCALAR=float -DBT_FLUID_DEVELOPER=${BT_FLUID_DEVELOPER}
    -DCMAKE_UNITY_BUILD=ON -DBUILD_SHARED_LIBS=ON
    -DCMAKE_CXX_FLAGS=-DHWY_COMPILE_ONLY_SCALAR -DCMAKE_CXX_FLAGS_DEBUG=)
  set_tests_properties(single.consumer.fetch PROPERTIES COST 60)
  add_consumer_test(subdirectory subdirectory COMPILE_ONLY
    OPTIONS -DSCALAR=float -DBULLET_BEFORE=module)
  add_consumer_test(follows_config subdirectory CONFIGURE_ONLY
    OPTIONS -DPRECISION=single -DBULLET_BEFORE=config)
  add_consumer_test(refuses_incomplete_config subdirectory REFUSAL "names the library LinearMath"
    OPTIONS -DBULLET_BEFORE=config -DOMITTED_LIBRARY=LinearMath)
  add_consumer_test(refuses_later_config subdirectory REFUSAL "Add yours before bt_fluid"
    OPTIONS -DBULLET_AFTER=config)
  add_consumer_test(refuses_old_bullet subdirectory REFUSAL "2.89 or later, but this is 2.88"
    OPTIONS -DBULLET_BEFORE=config -DCLAIMED_VERSION=288)
  add_consumer_test(refuses_shared_on_static subdirectory REFUSAL "needs a shared Bullet"
    OPTIONS -DBULLET_BEFORE=static -DBT_FLUID_SHARED_LIBRARY=ON)
  add_consumer_test(takes_conans_highway subdirectory CONFIGURE_ONLY OPTIONS -DCONAN_HIGHWAY=ON)
  if(BT_FLUID_SECOND_BULLET)
    add_consumer_test(follows_double_config subdirectory CONFIGURE_ONLY
      OPTIONS -DPRECISION=double -DBULLET_BEFORE=config -DBULLET_SUFFIX=-float64
      -DCLAIMED_DEFINES=-DBT_USE_DOUBLE_PRECISION)
    add_consumer_test(follows_unmarked_double_config subdirectory CONFIGURE_ONLY
      OPTIONS -DPRECISION=double -DBULLET_BEFORE=config -DBULLET_SUFFIX=-float64)
    add_consumer_test(follows_pkg_config subdirectory COMPILE_ONLY
      OPTIONS -DSCALAR=double -DBULLET_BEFORE=float64)
    add_consumer_test(follows_bare_targets subdirectory COMPILE_ONLY
      OPTIONS -DSCALAR=double -DBULLET_BEFORE=float64_targets)
  endif()
endif()

if(BT_FLUID_SHARED_LIBRARY AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  add_test(NAME ${precision}.consumer.exports COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}"
    "-DLIBRARY=$<TARGET_FILE:bt_fluid>" "-DOBJECTS=$<TARGET_FILE:bt_fluid_internal>"
    -P "${CMAKE_CURRENT_LIST_DIR}/exports.cmake")
endif()

file(READ "${PROJECT_SOURCE_DIR}/cmake/vcpkg/bt-fluid/vcpkg.json" port)
string(JSON port_version GET "${port}" version)
if(NOT port_version STREQUAL PROJECT_VERSION)
  message(FATAL_ERROR "The vcpkg port has version ${port_version}, and not ${PROJECT_VERSION}.")
endif()

if(NOT BT_FLUID_INSTALL)
  return()
elseif(precision STREQUAL "single")
  add_consumer_test(package_and_docs package OPTIONS -DSCALAR=float "-DDOCS=${PROJECT_SOURCE_DIR}")
  set_tests_properties(single.consumer.package_and_docs PROPERTIES COST 60)
  add_consumer_test(package_takes_config_and_conan package CONFIGURE_ONLY
    OPTIONS -DPRECISION=single -DBULLET_BEFORE=config -DCONAN_HIGHWAY=ON)
  add_consumer_test(refuses_other_define package REFUSAL "disagree on BT_USE_DOUBLE_PRECISION"
    OPTIONS -DSCALAR=double -DDEFINE=BT_USE_DOUBLE_PRECISION)
else()
  add_consumer_test(package package OPTIONS -DSCALAR=double)
  if(BT_FLUID_SECOND_BULLET)
    add_consumer_test(refuses_other_bullet package REFUSAL "but Bullet is single precision"
      OPTIONS -DBULLET_BEFORE=module)
    add_consumer_test(refuses_later_bullet package REFUSAL "Add yours before bt_fluid"
      OPTIONS -DBULLET_AFTER=module)
  endif()
endif()
