# The scenes know nothing of graphics, so tests and benchmarks run them too.
if(NOT TARGET tinyobjloader::tinyobjloader)
  find_package(tinyobjloader REQUIRED)
endif()

file(GLOB_RECURSE scene_sources CONFIGURE_DEPENDS *.cpp)
add_library(bt_fluid_scenes STATIC ${scene_sources})
target_link_libraries(bt_fluid_scenes PUBLIC bt_fluid::internal PRIVATE tinyobjloader::tinyobjloader)
bt_fluid_warnings(bt_fluid_scenes)
bt_fluid_precompile(bt_fluid_scenes <deque> <set>)
bt_fluid_optimize_lightly(bt_fluid_scenes -O1)
