# Not part of `all`: it writes into the source tree.
set(programs test_validation test_air test_boat test_rotation test_rotors)
list(TRANSFORM programs REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE files)
add_custom_target(validation_page
  COMMAND "${CMAKE_COMMAND}"
    "-DPROGRAMS=${files}"
    "-DDOCS=${PROJECT_SOURCE_DIR}/docs"
    "-DRECORDS=${CMAKE_CURRENT_BINARY_DIR}/records"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/write_page.cmake"
  USES_TERMINAL VERBATIM)
add_dependencies(validation_page ${programs})
