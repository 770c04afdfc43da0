# Each NAME_fuzzer.cpp is a libFuzzer program, fuzz_NAME. They link only under the preset `address`;
# other builds know them for the sake of lint.

file(GLOB fuzzers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_fuzzer.cpp)
list(TRANSFORM fuzzers REPLACE "_fuzzer.cpp" "")

add_library(bt_fluid_fuzzing OBJECT EXCLUDE_FROM_ALL fuzzing.cpp)
target_link_libraries(bt_fluid_fuzzing PUBLIC bt_fluid_test_support)
bt_fluid_warnings(bt_fluid_fuzzing)

add_custom_target(fuzzers)
foreach(name IN LISTS fuzzers)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${name}_fuzzer.cpp)
  target_link_libraries(fuzz_${name} PRIVATE bt_fluid_fuzzing)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  bt_fluid_warnings(fuzz_${name})
  add_dependencies(fuzzers fuzz_${name})
endforeach()

# A short run, from the seeds alone.
function(add_fuzz_test name runs)
  set_target_properties(fuzz_${name} PROPERTIES EXCLUDE_FROM_ALL OFF)
  add_test(NAME ${prefix}.fuzz.${name} COMMAND fuzz_${name} -seed=1 -runs=${runs} -timeout=120
    -verbosity=0 -print_final_stats=1)
endfunction()

if(BT_FLUID_SANITIZER STREQUAL "address")
  add_fuzz_test(mesh 300)
  add_fuzz_test(polar 20000)
  add_fuzz_test(state 3000)
endif()
