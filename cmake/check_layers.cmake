# Fails if a file of the library includes one from a higher layer. docs/architecture.md describes
# the layers. Run it as `cmake -D ROOT=<checkout> -P check_layers.cmake`.

cmake_minimum_required(VERSION 3.21)

# A folder may include itself, the folders before it and the public headers.
set(layers core geometry bullet fields hydro wings solver forces world)

set(errors "")
file(GLOB_RECURSE files RELATIVE "${ROOT}/bt_fluid"
  "${ROOT}/bt_fluid/*.h" "${ROOT}/bt_fluid/*.cpp" "${ROOT}/bt_fluid/*.inc")
if(NOT files)
  message(FATAL_ERROR "There are no sources in ${ROOT}/bt_fluid; set ROOT to the checkout.")
endif()
foreach(file IN LISTS files)
  set(rank -1)  # A public header may include no private one.
  if(file MATCHES "^([^/]+)/")
    list(FIND layers "${CMAKE_MATCH_1}" rank)
    if(rank EQUAL -1)
      string(APPEND errors "\n  ${file} is in no layer")
      continue()
    endif()
  endif()
  file(STRINGS "${ROOT}/bt_fluid/${file}" includes REGEX "^ *# *include +(\"|<bt_fluid/)")
  foreach(line IN LISTS includes)
    string(REGEX REPLACE "^[^\"<]*[\"<]([^\">]*).*" "\\1" included "${line}")
    if(NOT included MATCHES "^bt_fluid/" OR included MATCHES "\\.\\.")
      string(APPEND errors "\n  ${file} includes ${included} by a relative path")
    elseif(included MATCHES "^bt_fluid/([^/]+)/")
      list(FIND layers "${CMAKE_MATCH_1}" included_rank)
      if(included_rank EQUAL -1 OR included_rank GREATER rank)
        string(APPEND errors "\n  ${file} includes ${included}, which is in a higher layer")
      endif()
    endif()
  endforeach()
endforeach()
if(errors)
  message(FATAL_ERROR "These break the order of the layers (${layers}):${errors}")
endif()
