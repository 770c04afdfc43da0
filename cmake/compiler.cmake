# Compiler settings for the project's own targets. None of them reaches a game's.

function(bt_fluid_warnings target)
  if(MSVC)
    # Narrowing between double and btScalar is deliberate: the code serves both precisions.
    # The others are about padding, constant conditions, inlining and records that are filled later.
    target_compile_options(${target} PRIVATE /utf-8 /permissive- /bigobj
      /W4 /wd4244 /wd4305 /wd4324 /wd4127 /wd4714 /wd4701)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  else()
    # Settings structs are meant to be filled in part.
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wvla
      -Wno-missing-field-initializers)
  endif()
  if(CMAKE_UNITY_BUILD AND NOT MSVC)
    # Files that are compiled as one see each other's private names, as they would a header's.
    target_compile_options(${target} PRIVATE -Wno-shadow
      "$<$<CXX_COMPILER_ID:GNU>:-Wshadow=local;-Wno-subobject-linkage>")
  endif()
  if(BT_FLUID_DEVELOPER)
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/WX,-Werror>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
      # These come from the optimiser, and each release has new false ones in the system's headers.
      target_compile_options(${target} PRIVATE -Wno-error=maybe-uninitialized
        -Wno-error=array-bounds -Wno-error=stringop-overflow -Wno-error=restrict)
    endif()
  endif()
endfunction()

# Precompiles the headers that nearly every file reads, and any others given.
function(bt_fluid_precompile target)
  if(BT_FLUID_DEVELOPER)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <cmath> <map> <mutex> <unordered_map> <btBulletDynamicsCommon.h>
      <bt_fluid/bt_fluid.h> ${ARGN})
  endif()
endfunction()

# For code that takes longer to compile than to run. The level is an option such as -O1.
function(bt_fluid_optimize_lightly target level)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
  endif()
endfunction()

# Under CMAKE_UNITY_BUILD, each folder of the target is one unit. Vector code reads itself once for
# each instruction set, and so stays apart.
function(bt_fluid_unite_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    file(STRINGS "${source}" is_vector_code REGEX "^#include <hwy/foreach_target.h>")
    if(NOT is_vector_code)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME folder)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder})
    endif()
  endforeach()
endfunction()
