# Run it as `write_added_mass_tables > bt_fluid/geometry/added_mass_tables.inc`.
add_executable(write_added_mass_tables write_added_mass_tables.cpp ../support/reference_panels.cpp)
target_link_libraries(write_added_mass_tables PRIVATE bt_fluid::internal)
bt_fluid_warnings(write_added_mass_tables)
