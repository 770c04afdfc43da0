#pragma once

/// \file
/// BT_FLUID_API marks the names that a shared library exports. The CMake target defines
/// BT_FLUID_SHARED for a game that links to one.

#if !defined(BT_FLUID_SHARED)
#define BT_FLUID_API
#elif !defined(_WIN32)
#define BT_FLUID_API __attribute__((visibility("default")))
#elif defined(BT_FLUID_EXPORTS)
#define BT_FLUID_API __declspec(dllexport)
#else
#define BT_FLUID_API __declspec(dllimport)
#endif
