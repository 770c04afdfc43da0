include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/bt_fluid")
file(GLOB public_headers CONFIGURE_DEPENDS bt_fluid/*.h)
configure_file(cmake/bt_fluid-config.cmake.in package/bt_fluid-config.cmake @ONLY)
# A game that asks for an earlier release takes this one too.
write_basic_package_version_file(package/bt_fluid-config-version.cmake
  COMPATIBILITY SameMajorVersion)

install(TARGETS bt_fluid EXPORT bt_fluid-targets)
install(FILES ${public_headers} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/bt_fluid")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/bt_fluid")
install(EXPORT bt_fluid-targets NAMESPACE bt_fluid:: DESTINATION "${package_folder}")
install(FILES
  cmake/bullet.cmake
  "${PROJECT_BINARY_DIR}/package/bt_fluid-config.cmake"
  "${PROJECT_BINARY_DIR}/package/bt_fluid-config-version.cmake"
  DESTINATION "${package_folder}")
