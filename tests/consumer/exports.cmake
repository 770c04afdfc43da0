# Checks with NM that the shared LIBRARY exports every public function of its OBJECTS, and no
# name that is private or another library's.
cmake_minimum_required(VERSION 3.21)

function(read_symbols result)
  execute_process(COMMAND "${NM}" --defined-only --extern-only ${ARGN}
    OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[A-Za-z] [^ \n]+\n" symbols "${text}")
  list(TRANSFORM symbols STRIP)
  set(${result} "${symbols}" PARENT_SCOPE)
endfunction()

# In a mangled name each part follows its length. N_ starts an instruction set's namespace.
set(public "^. _Z(T[VIS])?NK?8bt_fluid")
set(private "^. _Z(T[VIS])?NK?8bt_fluid(6detail|[0-9]+N_)")

read_symbols(exported --dynamic "${LIBRARY}")
foreach(symbol IN LISTS exported)
  if(NOT symbol MATCHES "${public}" OR symbol MATCHES "${private}")
    message(SEND_ERROR "This is exported, but is not public: ${symbol}")
  endif()
endforeach()

read_symbols(wanted "${OBJECTS}")
list(FILTER wanted INCLUDE REGEX "^T _ZNK?8bt_fluid")
list(FILTER wanted EXCLUDE REGEX "${private}")
list(LENGTH wanted count)
list(REMOVE_ITEM wanted ${exported})
if(wanted OR count EQUAL 0)
  message(FATAL_ERROR "Of ${count} public functions, these lack BT_FLUID_API: ${wanted}")
endif()
