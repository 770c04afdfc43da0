find_package(glfw3 3.3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
find_path(BT_FLUID_CLI11_INCLUDE_DIR CLI/CLI.hpp REQUIRED)

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")

# The OpenGL loader. Ubuntu 22.04 has glad 1, whose options and file names differ from glad 2's.
find_program(BT_FLUID_GLAD glad REQUIRED)
if(NOT EXISTS "${generated}/src")
  execute_process(COMMAND "${BT_FLUID_GLAD}" --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
  if(glad_help MATCHES "--generator")
    set(glad_options --profile core --api gl=3.3 --generator c --spec gl --no-loader)
  else()
    set(glad_options --api gl:core=3.3 c)
  endif()
  execute_process(
    COMMAND "${BT_FLUID_GLAD}" --quiet --reproducible --extensions=GL_KHR_debug
            --out-path "${generated}" ${glad_options}
    COMMAND_ERROR_IS_FATAL ANY)
endif()
file(GLOB glad_source "${generated}/src/*.c")
set_source_files_properties(${glad_source} PROPERTIES LANGUAGE CXX)
add_library(bt_fluid_glad STATIC ${glad_source})
target_include_directories(bt_fluid_glad SYSTEM PUBLIC "${generated}/include")
set_target_properties(bt_fluid_glad PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(bt_fluid_demo ${sources})
target_include_directories(bt_fluid_demo SYSTEM PRIVATE "${BT_FLUID_CLI11_INCLUDE_DIR}")
target_link_libraries(bt_fluid_viewer PUBLIC bt_fluid_glad PkgConfig::imgui glfw)
target_link_libraries(bt_fluid_demo PRIVATE bt_fluid_viewer PkgConfig::stb ${CMAKE_DL_LIBS})
# Up to 1.86 Debian builds Dear ImGui's backends into its library. Later it ships their sources.
find_path(BT_FLUID_IMGUI_BACKENDS imgui_impl_glfw.cpp
          PATHS /usr/share/doc/libimgui-dev/examples/backends)
if(BT_FLUID_IMGUI_BACKENDS)
  add_library(bt_fluid_imgui_backends OBJECT "${BT_FLUID_IMGUI_BACKENDS}/imgui_impl_glfw.cpp"
                                             "${BT_FLUID_IMGUI_BACKENDS}/imgui_impl_opengl3.cpp")
  list(TRANSFORM imgui_INCLUDE_DIRS APPEND /backends OUTPUT_VARIABLE backend_headers)
  target_include_directories(bt_fluid_imgui_backends PRIVATE ${backend_headers})
  target_link_libraries(bt_fluid_imgui_backends PRIVATE PkgConfig::imgui glfw)
  # One backend includes the system's OpenGL header, and the other a loader that clashes with it.
  set_target_properties(bt_fluid_imgui_backends PROPERTIES
    EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
  target_link_libraries(bt_fluid_demo PRIVATE bt_fluid_imgui_backends)
elseif(imgui_VERSION VERSION_GREATER 1.86)
  message(WARNING "Dear ImGui's imgui_impl_glfw.cpp was not found, so the demo may not link. "
    "A minimised system leaves out /usr/share/doc, where libimgui-dev keeps it. "
    "Name its folder with -DBT_FLUID_IMGUI_BACKENDS=...")
endif()

bt_fluid_warnings(bt_fluid_demo)
bt_fluid_optimize_lightly(bt_fluid_demo -O1)
