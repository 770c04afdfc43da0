# Builds the libraries for which a port has no package. `./dev` unpacks Debian's source of each
# into a folder of BT_FLUID_SOURCES, and the port's preset names those to build in
# BT_FLUID_FROM_SOURCE. The project takes a target that exists in place of searching for a package.

function(_bt_fluid_dependency target package)
  cmake_parse_arguments(PARSE_ARGV 2 its "" "" "SOURCES;INCLUDES")
  list(TRANSFORM its_SOURCES PREPEND "${BT_FLUID_SOURCES}/${package}/")
  list(TRANSFORM its_INCLUDES PREPEND "${BT_FLUID_SOURCES}/${package}/")
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${its_SOURCES})
  target_include_directories(${target} SYSTEM PUBLIC ${its_INCLUDES})
  target_compile_features(${target} PRIVATE cxx_std_17)
  target_compile_options(${target} PRIVATE -w -O1)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
endfunction()

if("bullet" IN_LIST BT_FLUID_FROM_SOURCE)
  set(soft_body btDefaultSoftBodySolver btDeformableBackwardEulerObjective btDeformableBodySolver
    btDeformableContactConstraint btDeformableContactProjection
    btDeformableMultiBodyConstraintSolver btDeformableMultiBodyDynamicsWorld btSoftBody
    btSoftBodyConcaveCollisionAlgorithm btSoftBodyHelpers btSoftBodyRigidBodyCollisionConfiguration
    btSoftMultiBodyDynamicsWorld btSoftRigidCollisionAlgorithm btSoftRigidDynamicsWorld
    btSoftSoftCollisionAlgorithm poly34
    BulletReducedDeformableBody/btReducedDeformableBody
    BulletReducedDeformableBody/btReducedDeformableContactConstraint)
  list(TRANSFORM soft_body REPLACE ".+" "src/BulletSoftBody/\\0.cpp")
  _bt_fluid_dependency(bullet bullet INCLUDES src
    SOURCES src/btLinearMathAll.cpp src/btBulletCollisionAll.cpp src/btBulletDynamicsAll.cpp)
  target_compile_options(bullet PRIVATE -O2)
  set(BT_FLUID_BULLET_TARGET bullet)
  _bt_fluid_dependency(BulletSoftBody bullet SOURCES ${soft_body})
  target_link_libraries(BulletSoftBody PUBLIC bullet)
endif()

if("highway" IN_LIST BT_FLUID_FROM_SOURCE)
  _bt_fluid_dependency(hwy highway INCLUDES .
    SOURCES hwy/aligned_allocator.cc hwy/per_target.cc hwy/print.cc hwy/targets.cc)
  target_compile_definitions(hwy PUBLIC HWY_STATIC_DEFINE)
endif()

if("googletest" IN_LIST BT_FLUID_FROM_SOURCE)
  _bt_fluid_dependency(gmock googletest
    INCLUDES googletest googletest/include googlemock googlemock/include
    SOURCES googletest/src/gtest-all.cc googlemock/src/gmock-all.cc)
  target_compile_options(gmock PRIVATE -O0)
  add_library(GTest::gmock ALIAS gmock)
endif()

if("tinyobjloader" IN_LIST BT_FLUID_FROM_SOURCE)
  _bt_fluid_dependency(tinyobjloader tinyobjloader INCLUDES . SOURCES tiny_obj_loader.cc)
  add_library(tinyobjloader::tinyobjloader ALIAS tinyobjloader)
endif()

if("imgui" IN_LIST BT_FLUID_FROM_SOURCE)
  _bt_fluid_dependency(imgui imgui INCLUDES .
    SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp
      backends/imgui_impl_glfw.cpp backends/imgui_impl_opengl3.cpp)
  target_compile_options(imgui PRIVATE -Os)
  target_compile_definitions(imgui PUBLIC IMGUI_IMPL_OPENGL_ES3)
endif()
