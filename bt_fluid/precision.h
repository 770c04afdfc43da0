#pragma once

#include <LinearMath/btScalar.h>

#if BT_BULLET_VERSION < 289
#error "bt_fluid needs Bullet 2.89 or later."
#endif

// The CMake target defines the size that btScalar had when the library was compiled.
#ifdef BT_FLUID_SCALAR_SIZE
static_assert(sizeof(btScalar) == BT_FLUID_SCALAR_SIZE,
              "bt_fluid and this file disagree on BT_USE_DOUBLE_PRECISION. Build bt_fluid with "
              "BT_FLUID_DOUBLE_PRECISION set as your Bullet is.");
#endif
