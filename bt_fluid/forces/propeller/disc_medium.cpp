#include "bt_fluid/forces/propeller/disc_medium.h"

#include "bt_fluid/bullet/force_drawing.h"
#include "bt_fluid/forces/buoyancy/buoyancy_resources.h"
#include "bt_fluid/solver/driven_body.h"
#include "bt_fluid/wings/inflow.h"

namespace bt_fluid::detail {
namespace {

/// Returns the share of a disc's area that is below a level surface. `depth` is the depth of its
/// centre, and `reach` is the height of its rim above its centre.
btScalar discImmersion(btScalar depth, btScalar reach) {
    if (depth >= reach) return 1;
    if (depth <= -reach) return 0;
    const btScalar x = depth / reach;
    return btScalar(0.5) + (btAsin(x) + x * btSqrt(1 - x * x)) / SIMD_PI;
}

}  // namespace

float DiscMedium::groundGain(const btVector3& axis, btScalar radius, float edgewiseSquare,
                             float induced) const {
    if (!ground) return 1;
    const auto facing = float(axis.dot(ground->normal));
    return groundGainOf(float(ground->height / radius), induced < 0 ? -facing : facing,
                        edgewiseSquare, induced);
}

DiscMedium DiscProbe::read(StepContext& context, const DrivenBody& driven, Medium kind,
                           const btVector3& hub, const btVector3& axis, btScalar radius) {
    const Body& body = driven.body();
    const btVector3& up = context.substep.up;
    // An upright disc blows along the ground, so it is spared the search.
    const bool feelsGround = kind == Medium::Air && btFabs(axis.dot(up)) > 0.2F;
    const btScalar reach = feelsGround ? groundReach * radius : radius;
    WaterSample water{};
    sampler_.read(context.waters, hub, reach, &hub, &water, 1, driven.wakeHeightAt(hub));
    context.buoyancy.interiors.replaceSamples({&body}, hub, &hub, &water, 1);
    // A level disc still has the depth of its blades.
    const btScalar wet =
        discImmersion(water.depth, radius * btMax<btScalar>(axis.cross(up).length(), 0.1F));
    if (kind == Medium::Water) {
        DiscMedium medium{kind};
        if (wet > 0) {
            medium = {kind, water.velocity, water.waterBody->density(),
                      water.waterBody->viscosity(), wet};
        }
        if (wet < 1)
            medium.otherDensity = (1 - wet) * context.air.propertiesAt(up.dot(hub)).density;
        return medium;
    }

    const FluidProperties air = context.air.propertiesAt(up.dot(hub));
    DiscMedium medium{kind, context.air.windAt(hub), air.density, air.viscosity, 1 - wet};
    if (wet > 0) medium.otherDensity = wet * water.waterBody->density();
    if (!feelsGround) return medium;
    // The ray would take a kinematic body for its own ground.
    if (body.isDynamic()) medium.ground = context.ground.below(context.world, hub, up, reach);
    if (-water.depth < (medium.ground ? medium.ground->height : reach)) {
        medium.ground = Ground{up, btMax<btScalar>(-water.depth, 0)};
    }
    return medium;
}

std::optional<Wash> washOf(const Body& body, const DiscMedium& medium, const WorkingDisc& disc) {
    const btVector3 aft = disc.induced < 0 ? disc.axis : -disc.axis;
    const btScalar axial = -aft.dot(disc.velocity);
    const btScalar induced = btFabs(disc.induced) + btMin<btScalar>(axial, 0);
    if (!(induced > 0 && medium.share > 0)) return std::nullopt;
    Wash wash{medium.kind, &body.object(), disc.hub, aft, disc.radius, btMax<btScalar>(axial, 0),
              induced};
    // The jet gains from one to two times the induced velocity on its way.
    wash.drift = -(disc.velocity + aft * axial) / (wash.inflow + 1.5F * induced);
    if (!medium.ground) return wash;

    const btVector3 path = aft + wash.drift;
    const btScalar facing = -path.dot(medium.ground->normal) / path.length();
    if (!(facing > 0.2F)) return wash;
    wash.groundNormal = medium.ground->normal;
    wash.groundHeight = medium.ground->height;
    wash.groundShare = (facing - 0.2F) / 0.8F *
                       btClamped<btScalar>(groundReach - wash.groundHeight / disc.radius, 0, 1);
    return wash;
}

void drawDisc(btIDebugDraw& drawer, const Body& body, const btVector3& position,
              const btVector3& axis, btScalar radius, btScalar thrustOverWeight) {
    const btVector3 color(1, 0.8F, 0.1F);
    const btVector3 hub = body.pose()(position);
    const btVector3 normal = body.pose().getBasis() * axis;
    btVector3 across;
    btVector3 unused;
    btPlaneSpace1(normal, across, unused);
    drawer.drawArc(hub, normal, across, radius, radius, 0, SIMD_2_PI, color, false);
    drawForce(drawer, hub, normal * thrustOverWeight, 4 * radius, color);
}

}  // namespace bt_fluid::detail
