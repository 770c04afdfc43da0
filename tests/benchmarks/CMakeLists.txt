find_package(benchmark REQUIRED)
find_package(Threads REQUIRED)
find_package(Jolt CONFIG QUIET)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/jolt\\.cpp$")
add_executable(bt_fluid_bench ${sources})
target_link_libraries(bt_fluid_bench PRIVATE
  bt_fluid_test_support bt_fluid_scenes benchmark::benchmark Threads::Threads)
cmake_host_system_information(RESULT processor QUERY PROCESSOR_DESCRIPTION)
target_compile_definitions(bt_fluid_bench PRIVATE BT_FLUID_PROCESSOR="${processor}")
bt_fluid_warnings(bt_fluid_bench)

if(Jolt_FOUND)
  # A target apart, so that Jolt's instruction-set flags reach none of our code.
  add_library(bt_fluid_bench_jolt OBJECT jolt.cpp)
  target_include_directories(bt_fluid_bench_jolt PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(bt_fluid_bench_jolt PRIVATE Jolt::Jolt benchmark::benchmark)
  bt_fluid_warnings(bt_fluid_bench_jolt)
  get_target_property(configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if(configurations STREQUAL "DISTRIBUTION")
    # Jolt's package defines these by our build type, though such a build of it has neither.
    target_compile_options(bt_fluid_bench_jolt PRIVATE -UJPH_DEBUG_RENDERER -UJPH_PROFILE_ENABLED)
  endif()
  target_link_libraries(bt_fluid_bench PRIVATE bt_fluid_bench_jolt)
endif()

# Only that they run, and that their bodies are where they claim. Speed is not tested,
# and the rows of 100,000 take too long.
add_test(NAME ${precision}.benchmarks COMMAND bt_fluid_bench --benchmark_repetitions=1
  --benchmark_filter=-100,000)
