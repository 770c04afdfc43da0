# Gives hwy::hwy: the game's own, else an installed one, else a pinned release.

function(bt_fluid_find_highway)
  if(NOT TARGET hwy::hwy AND NOT TARGET hwy)
    # Conan names the package highway, and its target highway::hwy.
    if(NOT TARGET highway::hwy)
      find_package(highway 1.0.3 CONFIG QUIET)
    endif()
    if(TARGET highway::hwy)
      # An alias would put Conan's name into the installed package.
      add_library(hwy::hwy INTERFACE IMPORTED)
      target_link_libraries(hwy::hwy INTERFACE highway::hwy)
      return()
    endif()
    find_package(hwy 1.0.3 CONFIG QUIET)
  endif()
  if(NOT TARGET hwy::hwy AND NOT TARGET hwy)
    message(STATUS "bt_fluid: Highway 1.0.3 or later (libhwy-dev) is not installed; fetching it")
    set(CMAKE_POLICY_DEFAULT_CMP0126 NEW)  # Lets the variables below win over its cache entries.
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    set(HWY_ENABLE_CONTRIB OFF)
    set(HWY_ENABLE_EXAMPLES OFF)
    set(HWY_ENABLE_TESTS OFF)
    set(HWY_ENABLE_INSTALL ${BT_FLUID_INSTALL})
    include(FetchContent)
    FetchContent_Declare(highway
      GIT_REPOSITORY https://github.com/google/highway.git
      GIT_TAG 1.2.0
      GIT_SHALLOW ON)
    FetchContent_MakeAvailable(highway)
  endif()
  if(NOT TARGET hwy::hwy)
    add_library(hwy::hwy ALIAS hwy)
  endif()
endfunction()
