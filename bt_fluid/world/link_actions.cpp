// Each action on a multibody's link is the same action on the link's proxy, and so is one on a
// ghost object.

#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>

#include "bt_fluid/bt_fluid.h"
#include "bt_fluid/world/simulation.h"

namespace bt_fluid {
namespace {

btRigidBody& proxy(Environment& environment, btMultiBody& body, int link) {
    detail::Simulation& simulation = detail::Simulation::of(environment);
    return simulation.links().proxyFor(body, link, simulation.context().world.getGravity());
}

btRigidBody& proxy(Environment& environment, btCollisionObject& object) {
    if (btRigidBody* body = btRigidBody::upcast(&object)) return *body;
    if (const btMultiBodyLinkCollider* collider = btMultiBodyLinkCollider::upcast(&object))
        return proxy(environment, *collider->m_multiBody, collider->m_link);
    return detail::Simulation::of(environment).ghosts().proxyFor(object);
}

}  // namespace

AeroAction::AeroAction(Environment& environment, btMultiBody& body, int link,
                       const AeroSettings& settings)
    : AeroAction(environment, proxy(environment, body, link), settings) {}

ArcadeAeroAction::ArcadeAeroAction(Environment& environment, btMultiBody& body, int link,
                                   const ArcadeAeroSettings& settings)
    : ArcadeAeroAction(environment, proxy(environment, body, link), settings) {}

BuoyancyAction::BuoyancyAction(Environment& environment, btMultiBody& body, int link,
                               const BuoyancySettings& settings)
    : BuoyancyAction(environment, proxy(environment, body, link), settings) {}

BuoyancyAction::BuoyancyAction(Environment& environment, btCollisionObject& object,
                               const BuoyancySettings& settings)
    : BuoyancyAction(environment, proxy(environment, object), settings) {}

FloodingAction::FloodingAction(Environment& environment, btMultiBody& body, int link,
                               const FloodingSettings& settings)
    : FloodingAction(environment, proxy(environment, body, link), settings) {}

ForceAction::ForceAction(Environment& environment, btMultiBody& body, int link, Function function)
    : ForceAction(environment, proxy(environment, body, link), std::move(function)) {}

PoolAction::PoolAction(Environment& environment, btMultiBody& body, int link,
                       const PoolSettings& settings)
    : PoolAction(environment, proxy(environment, body, link), settings) {}

PropellerAction::PropellerAction(Environment& environment, btMultiBody& body, int link,
                                 const PropellerSettings& settings)
    : PropellerAction(environment, proxy(environment, body, link), settings) {}

RotorAction::RotorAction(Environment& environment, btMultiBody& body, int link,
                         const RotorSettings& settings)
    : RotorAction(environment, proxy(environment, body, link), settings) {}

MultirotorAction::MultirotorAction(Environment& environment, btMultiBody& body, int link,
                                   const MultirotorSettings& settings)
    : MultirotorAction(environment, proxy(environment, body, link), settings) {}

HelicopterAction::HelicopterAction(Environment& environment, btMultiBody& body, int link,
                                   const HelicopterSettings& settings)
    : HelicopterAction(environment, proxy(environment, body, link), settings) {}

SpinAction::SpinAction(Environment& environment, btMultiBody& body, int link,
                       const SpinSettings& settings)
    : SpinAction(environment, proxy(environment, body, link), settings) {}

SelfRightingAction::SelfRightingAction(Environment& environment, btMultiBody& body, int link,
                                       const SelfRightingSettings& settings)
    : SelfRightingAction(environment, proxy(environment, body, link), settings) {}

SailAction::SailAction(Environment& environment, btMultiBody& body, int link,
                       const SailSettings& settings)
    : SailAction(environment, proxy(environment, body, link), settings) {}

}  // namespace bt_fluid
