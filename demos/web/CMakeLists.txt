file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT EMSCRIPTEN)
  # Other builds know these for the sake of lint.
  add_library(bt_fluid_web OBJECT EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(bt_fluid_web PRIVATE bt_fluid_viewer)
  bt_fluid_warnings(bt_fluid_web)
  return()
endif()

target_link_libraries(bt_fluid_viewer PUBLIC imgui)
add_executable(bt_fluid_web ${sources})
target_link_libraries(bt_fluid_web PRIVATE bt_fluid_viewer)
bt_fluid_warnings(bt_fluid_web)
bt_fluid_optimize_lightly(bt_fluid_web -O1)
set_target_properties(bt_fluid_web PROPERTIES OUTPUT_NAME viewer)

# The whole font would be a sixth of the download.
get_target_property(ranges bt_fluid_viewer BT_FLUID_FONT_RANGES)
list(JOIN ranges , ranges)
set(font "${CMAKE_CURRENT_BINARY_DIR}/font.ttf")
find_program(BT_FLUID_PYFTSUBSET pyftsubset REQUIRED)
add_custom_command(TARGET bt_fluid_web PRE_LINK VERBATIM
  COMMAND "${BT_FLUID_PYFTSUBSET}" "${BT_FLUID_FONT}" "--output-file=${font}" --no-hinting
    --drop-tables+=FFTM --unicodes=${ranges})

set(exported maxFileMegabytes setOption openScene openFile simulateUntil openWindow showFrame pinch
  sceneName sceneHelp sceneHasOption sceneSummary sceneTime)
list(JOIN exported ",_" exported)
target_link_options(bt_fluid_web PRIVATE --no-entry -sENVIRONMENT=web -sMODULARIZE
  -sEXPORT_NAME=createViewer -sEXPORTED_FUNCTIONS=_${exported} -sEXPORTED_RUNTIME_METHODS=ccall,FS
  -sUSE_GLFW=3 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
  LINKER:--strip-all,--compress-relocations "--embed-file=${font}@${BT_FLUID_FONT}")

# The page is given out with the notices of all that is compiled into it.
set(notices "")
foreach(notice IN ITEMS "bt_fluid=${PROJECT_SOURCE_DIR}/LICENSE"
    "Bullet=${BT_FLUID_SOURCES}/bullet/LICENSE.txt" "Highway=${BT_FLUID_SOURCES}/highway/LICENSE"
    "Dear ImGui=${BT_FLUID_SOURCES}/imgui/LICENSE.txt"
    "tinyobjloader=${BT_FLUID_SOURCES}/tinyobjloader/LICENSE"
    "Emscripten=${EMSCRIPTEN_ROOT_PATH}/LICENSE" "DejaVu Sans=${BT_FLUID_FONT_LICENSE}")
  string(REGEX MATCH "^([^=]+)=(.*)" notice "${notice}")
  file(READ "${CMAKE_MATCH_2}" text)
  string(APPEND notices "==== ${CMAKE_MATCH_1} ====\n\n${text}\n")
endforeach()
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/licenses.txt" "${notices}")

file(GLOB page CONFIGURE_DEPENDS *.html *.css *.js)
install(FILES ${page} "${CMAKE_CURRENT_BINARY_DIR}/licenses.txt" $<TARGET_FILE:bt_fluid_web>
  $<TARGET_FILE_DIR:bt_fluid_web>/viewer.wasm DESTINATION . COMPONENT web)
