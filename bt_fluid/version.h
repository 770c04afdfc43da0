#pragma once

/// \file
/// The release of these headers. CMake and the Conan recipe read it from here.

// NOLINTBEGIN(cppcoreguidelines-macro-usage, modernize-macro-to-enum): they are for #if.
#define BT_FLUID_VERSION_MAJOR 0  ///< Until 1, a new minor version may change the interface.
#define BT_FLUID_VERSION_MINOR 3  ///< CHANGELOG.md gives the steps to upgrade.
#define BT_FLUID_VERSION_PATCH 0  ///< A patch only fixes faults.

/// The three as one number, which is 300 for 0.3.0: `#if BT_FLUID_VERSION >= 300`.
#define BT_FLUID_VERSION \
    (BT_FLUID_VERSION_MAJOR * 10000 + BT_FLUID_VERSION_MINOR * 100 + BT_FLUID_VERSION_PATCH)
// NOLINTEND(cppcoreguidelines-macro-usage, modernize-macro-to-enum)
