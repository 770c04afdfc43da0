#include "bt_fluid/character.h"

#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>
#include <LinearMath/btTransformUtil.h>

#include "bt_fluid/bullet/foothold.h"
#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/forces/buoyancy/buoyancy_model.h"
#include "bt_fluid/solver/driven_body.h"

namespace bt_fluid {
namespace detail {
namespace {

/// It stands on slopes up to 55°.
constexpr btScalar leastUprightness = 0.57F;
constexpr btScalar climbingSpeed = 1.5F;  // m/s
/// The rate at which it regains the place that it has slipped from, 1/s.
constexpr btScalar holdingRate = 6;

std::string errorIn(const CharacterSettings& settings) {
    return Checks()
        .within("walkingSpeed", settings.walkingSpeed, 0, 1e3)
        .within("grip", settings.grip, 0, 1e3)
        .within("jumpSpeed", settings.jumpSpeed, 0, 1e3)
        .within("swimmingAcceleration", settings.swimmingAcceleration, 0, 1e3)
        .within("reach", settings.reach, 0, 1e3)
        .error();
}

btVector3 limited(const btVector3& vector, btScalar most) {
    return vector.length2() > most * most ? vector * (most / vector.length()) : vector;
}

btVector3 across(const btVector3& vector, const btVector3& unit) {
    return vector - unit * unit.dot(vector);
}

/// Its feet and hands act as forces before each substep, from what it found at the end of the last.
/// Their reaction goes to the other body at the end of the same substep.
class CharacterModel final : public ForceModel {
public:
    CharacterModel(Environment& environment, btRigidBody& body, const CharacterSettings& settings)
        : ForceModel(environment, body, "CharacterAction"), settings_(settings) {
        setSettings(settings);
    }

    const CharacterSettings& settings() const { return settings_; }
    Result<void> setSettings(const CharacterSettings& settings) {
        if (auto accepted = accept(errorIn(settings)); !accepted) return accepted;
        settings_ = settings;
        if (context() == nullptr || std::exchange(isLocked_, true)) return {};
        btRigidBody& upright = body().rigidBody();
        upright.setAngularFactor(0);
        upright.setAngularVelocity({0, 0, 0});
        upright.setFriction(0);
        return {};
    }

    const CharacterControls& controls() const { return controls_; }
    Result<void> setControls(const CharacterControls& controls) {
        if (!std::isfinite(controls.way.length2()))
            return report(Checks().finite("way", controls.way).error());
        controls_ = controls;
        return {};
    }

    bool standing() const { return hold_ == Hold::Feet; }
    bool climbing() const { return hold_ == Hold::Hands; }
    const btVector3& groundVelocity() const { return groundVelocity_; }

    bool needsSteppingThread(const Substep& /*substep*/) override { return false; }
    bool shouldActivate(const Substep& /*substep*/) override { return isDriven(); }

    float prepare(const Substep& substep) override {
        const btVector3 way = limited(controls_.way, 1);
        const auto* floating = static_cast<const BuoyancyModel*>(driven().waterModel());
        const Hull* hull = floating != nullptr ? floating->hull() : nullptr;
        const ReadOut water = hull != nullptr ? floating->readOut() : ReadOut{};
        const btScalar mass = body().mass();
        const btScalar weight = mass * body().gravity().length();
        const btScalar onFeet = weight - dot(water.buoyancy.linear, toVec3(substep.up));

        start_ = body().pose().getOrigin();
        wanted_ = pushOnGround_ = {0, 0, 0};
        if (hold_ == Hold::Feet) pushOnGround_ = -walk(way, btMax<btScalar>(onFeet, 0), substep);
        if (hold_ == Hold::Hands) pushOnGround_ = -climb(way, weight, onFeet, substep);
        btVector3 force = -pushOnGround_;
        if (hull != nullptr && hold_ != Hold::Hands)
            force += swim(way, btMin(water.volume / hull->volume, 1.0F), onFeet, substep);
        body().push(force, {0, 0, 0});
        if (isDriven() || groundVelocity_.length() > 0.01F * substep.meter) body().keepAwake();
        return 0;
    }

    Finish finishNeeded() const override { return Finish::OnSteppingThread; }
    void finish(const Substep& substep) override {
        const Hold before = std::exchange(hold_, Hold::Nothing);
        groundVelocity_.setZero();
        groundMobility_ = 0;
        if (!body().rigidBody().isInWorld() || body().shape() == nullptr || !body().hasValidState())
            return;
        const auto* floating = static_cast<const BuoyancyModel*>(driven().waterModel());
        waterRise_ = floating != nullptr && floating->hull() != nullptr
                         ? substep.up.dot(floating->flowAt(body().pose().getOrigin()))
                         : 0;
        const Size size = sizeOf(substep.up);
        std::optional<Foothold> found =
            controls_.climb ? findEdge(size, before, substep) : std::nullopt;
        if (found) {
            hold_ = Hold::Hands;
            edgeHeight_ = size.below + substep.up.dot(found->position - body().pose().getOrigin());
        } else if ((found = findGround(size, substep))) {
            hold_ = Hold::Feet;
            normal_ = found->normal;
        }
        if (found) meet(*found, before == hold_, substep);
        if (hold_ != Hold::Feet || before != Hold::Feet) slip_.setZero();
        // It has left the ground in a jump before its feet are out of reach of it.
        const btScalar rise = (body().linearVelocity() - groundVelocity_).dot(normal_);
        if (hold_ == Hold::Feet &&
            rise > 0.4F * btMax<btScalar>(settings_.jumpSpeed, 2) * substep.meter)
            hold_ = Hold::Nothing;
    }

    void reset() override {
        hold_ = Hold::Nothing;
        groundVelocity_.setZero();
        slip_.setZero();
    }

    void serialize(Archive& archive) override {
        CharacterControls controls = controls_;
        archive.copies(controls.way, controls.jump, controls.climb);
        archive.require(std::isfinite(controls.way.length2()), "a character's controls");
        const Hold hold = archive.choice(hold_, Hold::Hands, "what a character holds");
        archive.members(groundVelocity_, normal_, slip_, AsDouble{groundMobility_},
                        AsDouble{edgeHeight_}, AsDouble{waterRise_});
        if (!archive.loading()) return;
        controls_ = controls;
        hold_ = hold;
    }

private:
    enum class Hold : std::uint8_t { Nothing, Feet, Hands };
    /// How far the shape reaches from the body's origin.
    struct Size {
        btScalar below, above, radius;
    };

    bool isDriven() const { return !controls_.way.isZero() || controls_.jump; }

    /// Returns the force that closes half of a difference in velocity between the two bodies in one
    /// substep. A full correction would overshoot on a light boat, whose water responds later.
    btVector3 forceFor(const btVector3& velocity, const Substep& substep) const {
        return (groundVelocity_ + velocity - body().linearVelocity()) /
               (2 * substep.duration * (body().inverseMass() + groundMobility_));
    }

    btVector3 walk(const btVector3& way, btScalar onFeet, const Substep& substep) {
        wanted_ =
            across(across(way, substep.up), normal_) * (settings_.walkingSpeed * substep.meter);
        const btVector3 needed = across(
            forceFor(wanted_ - slip_ * holdingRate, substep) - substep.up * -onFeet, normal_);
        const btVector3 force =
            limited(onFeet > 0 ? needed : btVector3(0, 0, 0), settings_.grip * onFeet);
        if (!controls_.jump) return force;
        return force + substep.up * (settings_.jumpSpeed * substep.meter /
                                     (substep.duration * (body().inverseMass() + groundMobility_)));
    }

    btVector3 swim(const btVector3& way, btScalar wetShare, btScalar onFeet,
                   const Substep& substep) const {
        const btVector3& up = substep.up;
        const btScalar strength =
            body().mass() * settings_.swimmingAcceleration * substep.meter * wetShare;
        // A diver works against the excess of buoyancy as well.
        const btScalar diving = btClamped<btScalar>(-3 * way.dot(up), 0, 1);
        // Treading water stops the bobbing, which on a slim capsule would go on for minutes.
        constexpr btScalar treadingRate = 3;  // 1/s
        const btScalar treading =
            hold_ == Hold::Feet ? 0 : btMax<btScalar>(1 - 3 * btFabs(way.dot(up)), 0);
        const btScalar steadying =
            body().mass() * treadingRate * (waterRise_ - up.dot(body().linearVelocity()));
        return way * strength + up * (diving * btMin<btScalar>(onFeet, 0) +
                                      treading * btClamped(steadying, -strength, strength));
    }

    btVector3 climb(const btVector3& way, btScalar weight, btScalar onFeet,
                    const Substep& substep) {
        const btScalar speed = climbingSpeed * substep.meter;
        const btScalar left = edgeHeight_ + 0.08F * substep.meter;
        // It only leans on the edge until its feet are nearly over it.
        const btScalar ahead = left < 0.4F * substep.meter ? 1 : 0.2F;
        const btVector3 velocity = substep.up * btClamped(8 * left, -speed, speed) +
                                   across(way, substep.up).safeNormalize() * (speed * ahead);
        return limited(forceFor(velocity, substep), 0.8F * weight) + substep.up * onFeet;
    }

    Size sizeOf(const btVector3& up) const {
        btVector3 east;
        btVector3 north;
        btPlaneSpace1(up, east, north);
        btVector3 low;
        btVector3 high;
        body().shape()->getAabb(
            btTransform(btMatrix3x3(east, north, up) * body().pose().getBasis()), low, high);
        return {-low.z(), high.z(), btMin(high.x() - low.x(), high.y() - low.y()) / 2};
    }

    std::optional<Foothold> cast(const btVector3& from, const btVector3& to,
                                 btScalar radius) const {
        return firstSolidAlong(context()->world, body().object(), from, to, radius);
    }

    std::optional<Foothold> findGround(const Size& size, const Substep& substep) const {
        const btVector3& origin = body().pose().getOrigin();
        // A ray gives the slope of a face exactly. A sphere also finds an edge or a grating.
        for (const btScalar radius : {btScalar(0), 0.8F * size.radius}) {
            const btScalar reach = size.below - radius + 0.3F * size.radius;
            const std::optional<Foothold> found = cast(origin, origin - substep.up * reach, radius);
            if (found && found->normal.dot(substep.up) > leastUprightness) return found;
        }
        return std::nullopt;
    }

    std::optional<Foothold> findEdge(const Size& size, Hold before, const Substep& substep) const {
        const btVector3& up = substep.up;
        const btVector3 way = across(controls_.way, up);
        if (way.length2() < 1e-4F) return std::nullopt;
        const btScalar radius = 0.8F * size.radius;
        const btVector3& origin = body().pose().getOrigin();
        const btScalar top = size.above + settings_.reach * substep.meter + radius;
        // Once it climbs, it goes on until the edge is under its middle.
        const btScalar lowest = before == Hold::Hands ? -0.2F * substep.meter : 0.5F * size.radius;
        const btVector3 ahead = way.normalized() * (1.3F * size.radius);
        if (cast(origin, origin + up * top, 0) ||
            cast(origin + up * top, origin + up * top + ahead * 1.7F, 0))
            return std::nullopt;
        const std::optional<Foothold> edge =
            cast(origin + ahead + up * top, origin + ahead + up * (lowest - size.below + radius),
                 radius);
        if (!edge || edge->normal.dot(up) < 0.1F) return std::nullopt;
        // It has arrived when it can stand at the edge's height.
        const btScalar height = size.below + up.dot(edge->position - origin);
        if (height < 0.5F * size.radius && findGround(size, substep)) return std::nullopt;
        return edge;
    }

    /// Gives the other body the reaction, and notes its motion.
    void meet(const Foothold& foothold, bool heldBefore, const Substep& substep) {
        // The game gave the world its bodies as non-const, so the cast is safe.
        auto* ground = const_cast<btRigidBody*>(btRigidBody::upcast(foothold.object));
        btVector3 linear(0, 0, 0);
        btVector3 angular(0, 0, 0);
        btTransform pose = foothold.object->getWorldTransform();
        if (ground != nullptr) {
            linear = ground->getLinearVelocity();
            angular = ground->getAngularVelocity();
        } else if (const auto* link = btMultiBodyLinkCollider::upcast(foothold.object)) {
            pose = link->m_multiBody->getBaseWorldTransform();
            linear = link->m_multiBody->getBaseVel();
            angular = link->m_multiBody->getBaseOmega();
        }
        // An upright body's foot is below its middle, so that is the point that must keep its
        // place.
        const btVector3& origin = body().pose().getOrigin();
        const btVector3 arm = foothold.position - pose.getOrigin();
        groundVelocity_ = linear + angular.cross(arm);

        if (hold_ == Hold::Feet && heldBefore) {
            btTransform earlier;
            btTransformUtil::integrateTransform(btTransform(pose.getBasis()), linear, angular,
                                                -substep.duration, earlier);
            const btVector3 carried = arm - earlier(arm * pose.getBasis());
            // The slip is forgotten while it walks, so that a wall stores up no step.
            slip_ = wanted_.isZero() ? limited(across(slip_ + (origin - start_) - carried, normal_),
                                               0.1F * substep.meter)
                                     : btVector3(0, 0, 0);
        }

        if (ground == nullptr || ground->isStaticOrKinematicObject()) return;
        // A climber's weight is taken at the boat's middle, as if the crew leaned the other way.
        const btVector3 lever = hold_ == Hold::Feet ? arm : btVector3(0, 0, 0);
        const btVector3 turning = ground->getInvInertiaTensorWorld() * lever.cross(pushOnGround_);
        const btVector3 direction = btVector3(pushOnGround_).safeNormalize();
        groundMobility_ = ground->getInvMass();
        if (!pushOnGround_.fuzzyZero())
            groundMobility_ += direction.dot(turning.cross(lever)) / pushOnGround_.length();
        if (!heldBefore || pushOnGround_.isZero()) return;
        if (isDriven()) ground->activate();
        if (!ground->isActive()) return;
        ground->applyImpulse(pushOnGround_ * substep.duration, lever);
    }

    CharacterSettings settings_;
    bool isLocked_ = false;
    CharacterControls controls_;

    // These were found at the end of the last substep.
    Hold hold_ = Hold::Nothing;
    btVector3 groundVelocity_{0, 0, 0};
    btVector3 normal_{0, 1, 0};
    btVector3 slip_{0, 0, 0};      ///< How far it has slid since it stopped walking.
    btScalar groundMobility_ = 0;  ///< The other body's inverse mass at the foothold.
    btScalar edgeHeight_ = 0;      ///< Above its feet.
    btScalar waterRise_ = 0;       ///< The upward speed of the water round it.

    // These are of the substep under way.
    btVector3 start_{0, 0, 0};
    btVector3 wanted_{0, 0, 0};  ///< The velocity of its walk.
    btVector3 pushOnGround_{0, 0, 0};
};

}  // namespace
}  // namespace detail

using detail::CharacterModel;

CharacterAction::CharacterAction(Environment& environment, btRigidBody& body,
                                 const CharacterSettings& settings)
    : Action(std::make_unique<CharacterModel>(environment, body, settings)) {}

const CharacterSettings& CharacterAction::settings() const {
    return model<CharacterModel>().settings();
}
Result<void> CharacterAction::setSettings(const CharacterSettings& settings) {
    return model<CharacterModel>().setSettings(settings);
}
const CharacterControls& CharacterAction::controls() const {
    return model<CharacterModel>().controls();
}
Result<void> CharacterAction::setControls(const CharacterControls& controls) {
    return model<CharacterModel>().setControls(controls);
}
bool CharacterAction::standing() const {
    return model<CharacterModel>().standing();
}
bool CharacterAction::climbing() const {
    return model<CharacterModel>().climbing();
}
btVector3 CharacterAction::groundVelocity() const {
    return model<CharacterModel>().groundVelocity();
}

}  // namespace bt_fluid
