# Runs the test PROGRAMS, which leave what they measure in the folder RECORDS (see ../record.h), and
# from that rewrites the tables and plots of validation.md in DOCS.
#
# A table of the page follows a line `<!-- NAME.md -->`. It keeps its two lines of heading, and gets
# the lines of NAME.md as its rows. A test that fails leaves the page as it was.
cmake_minimum_required(VERSION 3.21)

find_program(gnuplot gnuplot REQUIRED)

file(REMOVE_RECURSE "${RECORDS}")
file(MAKE_DIRECTORY "${RECORDS}/plots")
set(ENV{BT_FLUID_RECORDS} "${RECORDS}")
foreach(program IN LISTS PROGRAMS)
  execute_process(COMMAND "${program}" --gtest_brief=1 COMMAND_ERROR_IS_FATAL ANY)
endforeach()

file(READ "${DOCS}/validation.md" page)
file(GLOB tables RELATIVE "${RECORDS}" "${RECORDS}/*.md")
string(REGEX MATCHALL "<!-- [a-z_]+\\.md -->" marked "${page}")
list(TRANSFORM marked REPLACE "<!-- (.*) -->" "\\1")
list(SORT marked)
# These need the outside data, and stay as they are without it.
foreach(table container_ship.md tanker.md tanker_motions.md tanker_drift.md
    apc.md hover_rotor.md screws.md)
  if(NOT table IN_LIST tables)
    list(REMOVE_ITEM marked ${table})
  endif()
endforeach()
if(NOT marked STREQUAL tables)
  message(FATAL_ERROR "The page marks the tables\n  ${marked}\nbut the tests recorded\n  ${tables}")
endif()

foreach(table IN LISTS tables)
  file(READ "${RECORDS}/${table}" rows)
  string(REGEX REPLACE "([^\n]+)" "| \\1 |" rows "${rows}")
  string(REGEX REPLACE " -([0-9])" " −\\1" rows "${rows}")
  set(row "\\|[^\n]*\n")
  if(NOT page MATCHES "(<!-- ${table} -->\n${row}${row})(${row})*")
    message(FATAL_ERROR "On the page, no table's heading follows <!-- ${table} -->")
  endif()
  string(REPLACE "${CMAKE_MATCH_0}" "${CMAKE_MATCH_1}${rows}" page "${page}")
endforeach()

# Each FAMILY.errors has an error in thousandths on each line. It gives the last three cells of the
# README's row that starts with that word.
file(READ "${DOCS}/../README.md" readme)
file(GLOB families "${RECORDS}/*.errors")
foreach(file IN LISTS families)
  cmake_path(GET file STEM family)
  file(STRINGS "${file}" errors)
  list(SORT errors COMPARE NATURAL)
  list(LENGTH errors count)
  math(EXPR middle "${count} / 2")
  list(GET errors ${middle} -1 cells)
  list(TRANSFORM cells REPLACE "^(.)$" "0\\1")
  list(TRANSFORM cells REPLACE "(.)$" ".\\1%")
  list(JOIN cells " | " cells)
  if(NOT readme MATCHES "\n(\\| ${family} [^|]*\\|[^|]*\\|)[^\n]*")
    message(FATAL_ERROR "No row of the README starts with ${family}")
  endif()
  string(REPLACE "${CMAKE_MATCH_0}" "\n${CMAKE_MATCH_1} ${count} | ${cells} |" readme "${readme}")
endforeach()

execute_process(COMMAND "${gnuplot}" "${CMAKE_CURRENT_LIST_DIR}/plots.gnuplot"
  WORKING_DIRECTORY "${RECORDS}" COMMAND_ERROR_IS_FATAL ANY)

file(COPY "${RECORDS}/plots" DESTINATION "${DOCS}")
file(WRITE "${DOCS}/validation.md" "${page}")
file(WRITE "${DOCS}/../README.md" "${readme}")
message(STATUS "Wrote ${DOCS}/validation.md, its plots and the README's table")
