# What the desktop's program and the browser's page share. Each links its own OpenGL and Dear ImGui.

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")

# Each file in shaders/ becomes a string: water.frag is shaders::water_frag.
file(GLOB shader_files CONFIGURE_DEPENDS shaders/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader_files})
set(shader_strings "")
foreach(shader IN LISTS shader_files)
  get_filename_component(name "${shader}" NAME)
  string(MAKE_C_IDENTIFIER "${name}" name)
  file(READ "${shader}" text)
  string(APPEND shader_strings "inline constexpr const char* ${name} = R\"glsl(${text})glsl\";\n")
endforeach()
file(CONFIGURE OUTPUT "${generated}/include/shaders.h" @ONLY CONTENT
     "#pragma once\nnamespace bt_fluid::demos::shaders {\n@shader_strings@}\n")

# Without it, the panels use Dear ImGui's own font.
find_file(BT_FLUID_FONT NAMES DejaVuSans.ttf segoeui.ttf Arial.ttf
          PATHS /usr/share/fonts "$ENV{WINDIR}/Fonts" /System/Library/Fonts/Supplemental
          PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF)

file(GLOB viewer_sources CONFIGURE_DEPENDS *.cpp)
add_library(bt_fluid_viewer OBJECT ${viewer_sources})
target_include_directories(bt_fluid_viewer SYSTEM PRIVATE "${generated}/include")
target_compile_definitions(bt_fluid_viewer PUBLIC GLFW_INCLUDE_NONE PRIVATE BT_FLUID_FONT="${BT_FLUID_FONT}")
# Latin-1, Greek, punctuation, arrows and mathematical signs.
set(ranges 20-ff 391-3c9 2010-2026 2190-2265)
set_target_properties(bt_fluid_viewer PROPERTIES BT_FLUID_FONT_RANGES "${ranges}")
string(REGEX REPLACE "[-;]" ,0x range_ends "${ranges}")
target_compile_definitions(bt_fluid_viewer PRIVATE BT_FLUID_FONT_RANGES=0x${range_ends})
target_link_libraries(bt_fluid_viewer PUBLIC bt_fluid_scenes)
bt_fluid_warnings(bt_fluid_viewer)
bt_fluid_precompile(bt_fluid_viewer <deque> <set>)
bt_fluid_optimize_lightly(bt_fluid_viewer -O1)
