# Makes the shared library bt_fluid export its public names and no others.

# A static Bullet would be in the game and in this library. Each copy has its own allocator, task
# scheduler and virtual tables, so the library would not know the game's worlds and solvers.
get_target_property(bullet_libraries bt_fluid::bullet INTERFACE_LINK_LIBRARIES)
foreach(library IN LISTS bullet_libraries)
  set(type "")
  if(TARGET "${library}")
    get_target_property(type "${library}" TYPE)
  endif()
  if(type STREQUAL "STATIC_LIBRARY" OR (library MATCHES "\\.(a|lib)$" AND NOT library MATCHES "\\.dll\\.a$"))
    message(FATAL_ERROR "A shared bt_fluid needs a shared Bullet, but ${library} is static. Set "
      "BT_FLUID_SHARED_LIBRARY to OFF, and link both into the same program or shared library.")
  endif()
endforeach()

# Until 1.0, each minor version has its own binary interface.
set_target_properties(bt_fluid PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_definitions(bt_fluid PUBLIC BT_FLUID_SHARED PRIVATE BT_FLUID_EXPORTS)

# The templates of the standard library, and a static Highway, are visible whatever the preset.
# These are the mangled names of namespace bt_fluid: functions, const methods and type information.
set(exported _ZN8bt_fluid* _ZNK8bt_fluid* _ZTVN8bt_fluid* _ZTIN8bt_fluid* _ZTSN8bt_fluid*)
if(APPLE)
  list(TRANSFORM exported PREPEND "LINKER:-exported_symbol,_")
  target_link_options(bt_fluid PRIVATE ${exported})
elseif(NOT WIN32)
  set(script "${CMAKE_CURRENT_BINARY_DIR}/exports.map")
  file(CONFIGURE OUTPUT "${script}" CONTENT "{ global: @exported@; local: *; };\n" @ONLY)
  target_link_options(bt_fluid PRIVATE "LINKER:--version-script=${script}")
  set_property(TARGET bt_fluid APPEND PROPERTY LINK_DEPENDS "${script}")
endif()

add_library(bt_fluid_internal STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:bt_fluid>)
add_library(bt_fluid::internal ALIAS bt_fluid_internal)
add_dependencies(bt_fluid_internal bt_fluid)
set_target_properties(bt_fluid_internal PROPERTIES LINKER_LANGUAGE CXX)
target_include_directories(bt_fluid_internal PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(bt_fluid_internal PUBLIC bt_fluid::bullet PRIVATE hwy::hwy)
