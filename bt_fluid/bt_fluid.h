#pragma once

/// \file
/// Includes all of bt_fluid.

/// \namespace bt_fluid
/// Holds every name of the library, apart from its macros.

/// \mainpage API reference
///
/// bt_fluid adds water and air to Bullet Physics. An \ref bt_fluid::Environment "Environment" holds
/// the fluids of one world. An \ref bt_fluid::Action "Action" applies forces to one body for as
/// long as the action exists. The manual, in the `docs` folder of the source, has whole programs.
///
///     bt_fluid::Environment environment(world);
///     environment.addWater({});  // Fresh water below height 0.
///     bt_fluid::BuoyancyAction floating(environment, crate);
///
/// Units are SI, and up is opposite to the world's gravity. A call that can fail returns a
/// \ref bt_fluid::Result "Result". The page of the namespace \ref bt_fluid lists every name.
///
/// | Topic | Start at |
/// |---|---|
/// | Water | bt_fluid::Water, bt_fluid::WaterSettings, bt_fluid::WaterSource |
/// | Waves | bt_fluid::SeaState, bt_fluid::jonswapWaves(), bt_fluid::GridOcean |
/// | Wakes and shores | bt_fluid::WakeSettings, bt_fluid::DepthMap |
/// | Floating | bt_fluid::BuoyancyAction, bt_fluid::BuoyancySettings, bt_fluid::volumeOf() |
/// | Boats | bt_fluid::PropellerAction, bt_fluid::SailAction, bt_fluid::stabilityOf(), boat.h |
/// | Aboard | bt_fluid::FloodingAction, bt_fluid::PoolAction, bt_fluid::CharacterAction |
/// | Events | bt_fluid::WaterEvent, bt_fluid::SplashEvent |
/// | Shaders | bt_fluid::waveShaderSource(), bt_fluid::shoreShaderSource() |
/// | Air | bt_fluid::AirSettings, bt_fluid::AeroAction, bt_fluid::ArcadeAeroAction |
/// | Wings | bt_fluid::Wing, bt_fluid::Polar, bt_fluid::airframe() |
/// | Rotors | bt_fluid::MultirotorAction, bt_fluid::HelicopterAction, bt_fluid::RotorAction |
/// | Mass and spin | bt_fluid::MassProperties, bt_fluid::CenteredBody, bt_fluid::SpinAction |
/// | Other forces | bt_fluid::ForceAction, bt_fluid::SelfRightingAction |
/// | Rollback | bt_fluid::Environment::saveState(), bt_fluid::pinInstructionSet() |

#include "bt_fluid/action.h"
#include "bt_fluid/aero.h"
#include "bt_fluid/air.h"
#include "bt_fluid/arcade_aero.h"
#include "bt_fluid/boat.h"
#include "bt_fluid/buoyancy.h"
#include "bt_fluid/character.h"
#include "bt_fluid/depth_map.h"
#include "bt_fluid/environment.h"
#include "bt_fluid/flooding.h"
#include "bt_fluid/force.h"
#include "bt_fluid/grid_ocean.h"
#include "bt_fluid/mass.h"
#include "bt_fluid/polar.h"
#include "bt_fluid/pool.h"
#include "bt_fluid/precision.h"
#include "bt_fluid/propeller.h"
#include "bt_fluid/region.h"
#include "bt_fluid/result.h"
#include "bt_fluid/rotation.h"
#include "bt_fluid/rotor.h"
#include "bt_fluid/rotorcraft.h"
#include "bt_fluid/sail.h"
#include "bt_fluid/shapes.h"
#include "bt_fluid/shore_shader.h"
#include "bt_fluid/splash_event.h"
#include "bt_fluid/stability.h"
#include "bt_fluid/version.h"
#include "bt_fluid/wakes.h"
#include "bt_fluid/water.h"
#include "bt_fluid/water_event.h"
#include "bt_fluid/wave_shader.h"
#include "bt_fluid/waves.h"
#include "bt_fluid/wing.h"
