# Compiles every cpp block in the pages under DOCS, and runs those with a main. Each installed
# header is compiled alone too.

set(fragments "")
file(GLOB pages "${DOCS}/README.md" "${DOCS}/docs/*.md")
foreach(page IN LISTS pages)
  cmake_path(GET page STEM stem)
  file(READ "${page}" text)
  set(line 1)
  while(text MATCHES "``` *(cpp|c\\+\\+)[^\n]*\n")
    string(FIND "${text}" "${CMAKE_MATCH_0}" fence)
    string(LENGTH "${CMAKE_MATCH_0}" fence_length)
    math(EXPR start "${fence} + ${fence_length}")
    string(SUBSTRING "${text}" 0 ${start} passed)
    string(SUBSTRING "${text}" ${start} -1 text)
    string(REGEX MATCHALL "\n" line_ends "${passed}")
    list(LENGTH line_ends lines_passed)
    math(EXPR line "${line} + ${lines_passed}")
    string(FIND "${text}" "```" end)
    string(SUBSTRING "${text}" 0 ${end} code)

    # With #line, the compiler's errors point at the page.
    set(sample ${stem}_${line})
    set(file "${PROJECT_BINARY_DIR}/${sample}.cpp")
    file(WRITE "${file}" "#line ${line} \"${page}\"\n${code}")
    if(code MATCHES "#include \"(demos|tests)/")  # A sample for those who work on bt_fluid.
      set_source_files_properties("${file}" PROPERTIES INCLUDE_DIRECTORIES "${DOCS}")
    endif()
    if(code MATCHES "int main\\(")
      add_executable(${sample} "${file}")
      target_link_libraries(${sample} PRIVATE bt_fluid::bt_fluid)
      add_test(NAME ${sample} COMMAND ${sample})
    else()
      list(APPEND fragments "${file}")
    endif()
  endwhile()
endforeach()

file(GLOB_RECURSE headers RELATIVE "${FROM}/include" "${FROM}/include/bt_fluid/*")
foreach(header IN LISTS headers)
  if(NOT header MATCHES "^bt_fluid/[^/]+\\.h$")
    message(FATAL_ERROR "${header} is private, yet was installed")
  endif()
  file(WRITE "${PROJECT_BINARY_DIR}/${header}.cpp" "#include <${header}>\n")
  list(APPEND fragments "${PROJECT_BINARY_DIR}/${header}.cpp")
endforeach()

# Games include these first. The macros are those of windows.h and Xlib.h that are plain words.
set(macros near far small min\(a,b\) max\(a,b\) IN OUT ERROR DELETE interface None Status Bool True
  False Always Success Above Below Convex Complex)
list(TRANSFORM macros REPLACE ".+" "#define \\0 @\n")
list(JOIN macros "" macros)
set(standard algorithm array cstddef cstdint filesystem functional limits memory optional string
  string_view utility vector btBulletDynamicsCommon.h)
list(TRANSFORM standard REPLACE ".+" "#include <\\0>\n")
list(JOIN standard "" standard)
file(WRITE "${PROJECT_BINARY_DIR}/after_macros.cpp" "${standard}${macros}#include <bt_fluid/bt_fluid.h>\n")
list(APPEND fragments "${PROJECT_BINARY_DIR}/after_macros.cpp")

add_library(fragments OBJECT ${fragments})
target_link_libraries(fragments PRIVATE bt_fluid::bt_fluid)
