# Builds everything under Clang's sanitizers: `address`, with UBSan and leak checking, or `thread`.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "BT_FLUID_SANITIZER needs Clang; use the preset `address` or `thread`.")
endif()

if(BT_FLUID_SANITIZER STREQUAL "address")
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  set(unchecked "${CMAKE_CURRENT_LIST_DIR}/sanitizer_ignore_list.txt")
  add_compile_options("-fsanitize-ignorelist=${unchecked}")
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  # The time goes into running the library and into compiling the rest.
  set(is_library "$<STREQUAL:$<TARGET_PROPERTY:NAME>,bt_fluid>")
  add_compile_options(
    "$<${is_library}:-O1;-fsanitize=fuzzer-no-link;-fsanitize-coverage-ignorelist=${unchecked}>")
elseif(BT_FLUID_SANITIZER STREQUAL "thread")
  set(sanitizers -fsanitize=thread)
else()
  message(FATAL_ERROR "BT_FLUID_SANITIZER is ${BT_FLUID_SANITIZER}; it must be address or thread.")
endif()
add_compile_options(${sanitizers} -gline-tables-only -fno-omit-frame-pointer)
add_link_options(${sanitizers})

# Instrumented, the vector code takes minutes a file to compile if it is all inlined, as it is where
# __OPTIMIZE__ is defined. Leaving out SSE4 and AVX-512 halves what remains.
add_compile_options(-U__OPTIMIZE__)
add_compile_definitions(HWY_BROKEN_TARGETS=HWY_SSE4+HWY_AVX3)

# Call it with the library's sources.
function(bt_fluid_sanitize_vector_code)
  if(BT_FLUID_SANITIZER STREQUAL "address")
    # It has few branches to guide a fuzzer. Its thousands of inlined references would each get
    # UBSan's checks of pointers, which take minutes to compile and which AddressSanitizer covers.
    set(options -fno-sanitize=fuzzer-no-link,null,alignment,object-size,pointer-overflow
      -Wno-unused-command-line-argument)
  else()
    set(options -O1)  # The rest runs for less time than it would take to optimise.
  endif()
  foreach(source IN LISTS ARGN)
    file(STRINGS "${source}" is_vector_code REGEX "^#include <hwy/foreach_target.h>")
    if(is_vector_code)
      set_source_files_properties("${source}" PROPERTIES
        COMPILE_OPTIONS "${options}" SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
endfunction()
