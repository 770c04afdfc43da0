#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>

#include "bt_fluid/mass.h"
#include "bt_fluid/rotation.h"
#include "demos/scenes/catalog.h"
#include "demos/scenes/props.h"

namespace bt_fluid::demos {

namespace {

/// Rounding would in time tip the first body off its middle axis, which is unstable.
constexpr btScalar period = 12;
constexpr btScalar floorHeight = -2;
constexpr Color spinColor = rgb(0xffc21f);

/// A body on show, and what it has done since the last restart.
struct Exhibit {
    Object* object = nullptr;
    CenteredBody* centered = nullptr;
    SpinAction* spin = nullptr;
    btTransform start;
    btVector3 startSpin;
    std::vector<btVector3> spins{};

    btRigidBody& body() const { return centered->body(); }
};

class Inertia : public Scene {
public:
    explicit Inertia(const Values& values) : Scene(values) {
        world().setGravity({0, 0, 0});
        addGround(*this, floorHeight, {rgb(0x6f7780), Finish::Stone});
        addTwoBoxBodies();
        addHandle();
        addWheels();
        const auto setTorque = [this](btScalar torque) { torque_ = torque; };
        setTorque(settings().slider({"Torque", 1, 0, 5, "N·m"}, setTorque));
        const auto setDrag = [this](btScalar drag) { braked_->spin->setSettings({drag}); };
        setDrag(settings().slider({"Brake", 0.3F, 0, 10, "1/s"}, setDrag));
        const auto setCap = [this](btScalar cap) { capped_->spin->setSettings({0, cap}); };
        setCap(settings().slider({"Speed cap", 7, 0, 15, "rad/s"}, setCap));
        restart();
        view_ = {{-0.2F, 2.7F, 0}, 18, 0, btRadians(12)};
    }

    void present(Overlay& overlay) const override {
        overlay.table.push_back({"Body", "Spin, rad/s", "Energy, J"});
        for (const Exhibit& exhibit : exhibits_) {
            const btRigidBody& body = exhibit.body();
            overlay.table.push_back({exhibit.object->name,
                                     fixed(body.getAngularVelocity().length(), 3),
                                     fixed(rotationalEnergy(body), 2)});
            const bool large = &exhibit == principal_ || &exhibit == upright_;
            overlay.labels.push_back(
                {body.getCenterOfMassPosition() + btVector3(0, large ? 4.3F : -1.7F, 0),
                 exhibit.object->name});
            if (!large) continue;
            drawMassProperties(overlay, body);
            drawTrace(overlay, exhibit);
        }
        overlay.readout("Restart in", fixed(period - elapsed_, 0, "s"));
        overlay.plots.push_back({"Spin, rad/s", "s", {speedCurve(*braked_), speedCurve(*capped_)}});
    }

    void click(const Hit& hit) override {
        // Where the click meets nothing near, the blast is amid the bodies.
        const btVector3 center =
            hit.object && !hit.object->body->isStaticObject()
                ? hit.point + hit.normal / 4
                : btVector3(btClamped(hit.point.x(), btScalar(-8), btScalar(8)), floorHeight, 0);
        static_cast<void>(applyBlast(world(), {center, 12, 7}));
    }

private:
    void update(btScalar timeStep, const Controls& /*controls*/) override {
        if (elapsed_ + timeStep / 2 > period) restart();
        elapsed_ += timeStep;
        for (Exhibit& exhibit : exhibits_)
            exhibit.spins.push_back(exhibit.body().getAngularVelocity());
        applyPrincipalTorque(principal_->body(), PrincipalAxis::Middle, torque_);
        upright_->body().applyTorque({0, torque_, 0});
        applyPrincipalTorque(capped_->body(), PrincipalAxis::Greatest, 6 * torque_);
    }

    void restart() {
        elapsed_ = 0;
        for (Exhibit& exhibit : exhibits_) {
            exhibit.centered->setModelPose(exhibit.start);
            environment().setVelocity(exhibit.body(), {0, 0, 0}, exhibit.startSpin);
            exhibit.spins.clear();
        }
    }

    void addTwoBoxBodies() {
        auto& shape = keep<btCompoundShape>();
        shape.addChildShape(at(0, 0, 0), &keep<btBoxShape>(btVector3(1.5F, 1, 0.5F)));
        shape.addChildShape(at(2, 1, 1), &keep<btBoxShape>(btVector3(1, 0.5F, 0.5F)));
        const auto look = [&](std::uint32_t hex) { return partsOf(shape, gloss(hex)); };
        principal_ = &show("About a principal axis", shape, 1, at(-4.7F, 3.4F, -1), {0, 0, 0},
                           look(0x2f86d6));
        upright_ = &show("About world Y", shape, 1, at(2.3F, 3.4F, -1), {0, 0, 0}, look(0xe0623a));
    }

    void addHandle() {
        auto& shape = keep<btCompoundShape>();
        shape.addChildShape(at(0.3F, 0, 0), &keep<btCylinderShape>(btVector3(0.16F, 1.1F, 0.16F)));
        shape.addChildShape(at(-0.3F, 0, 0),
                            &keep<btCylinderShapeX>(btVector3(0.6F, 0.13F, 0.13F)));
        show("T-handle", shape, 30, at(-4.5F, 0.2F, 4), {7, 0.02F, 0},
             {capsule(0.16F, 1.9F, gloss(0xd23a2a), at(0.3F, 0, 0)),
              rod({-0.9F, 0, 0}, {0.3F, 0, 0}, 0.13F, {rgb(0xd8dce0), Finish::Metal})});
    }

    void addWheels() {
        auto& shape = keep<btCylinderShapeZ>(btVector3(1, 1, 0.12F));
        const auto look = [](std::uint32_t hex) {
            const btTransform facing = at(0, 0, 0, {1, 0, 0}, 90);
            const Paint white = gloss(0xf4f1ea);
            return Parts{cylinder(1, 0.24F, gloss(hex), facing),
                         cylinder(0.2F, 0.36F, {rgb(0xd8dce0), Finish::Metal}, facing),
                         box({0.75F, 0.16F, 0.26F}, white, at(0.55F, 0, 0))};
        };
        braked_ = &show("Braked", shape, 10, at(0, 0.2F, 4), {0, 0, 12}, look(0x3fb873));
        capped_ = &show("Capped", shape, 10, at(4.5F, 0.2F, 4), {0, 0, 0}, look(0xa96bd6));
    }

    Exhibit& show(const std::string& name, btCollisionShape& shape, btScalar density,
                  const btTransform& pose, const btVector3& spin, Parts parts) {
        auto& centered =
            keep<CenteredBody>(*centeredBody(shape, massProperties(shape, density), pose));
        btRigidBody& body = centered.body();
        body.setDamping(0.5F, 0);  // A blast does not send it out of sight.
        body.setActivationState(DISABLE_DEACTIVATION);
        Object& object = add({name, &body, std::move(parts), centered.modelFrame()});
        return exhibits_.emplace_back(
            Exhibit{&object, &centered, &keep<SpinAction>(environment(), body), pose, spin});
    }

    /// The angular velocity as an arrow, and the path of its tip.
    void drawTrace(Overlay& overlay, const Exhibit& exhibit) const {
        const btVector3& center = exhibit.body().getCenterOfMassPosition();
        const auto tip = [&](const btVector3& spin) {
            const btScalar speed = spin.length();
            return speed > 0
                       ? center + spin * ((1.8F + 2 * speed / btMax(torque_, btScalar(1))) / speed)
                       : center;
        };
        for (std::size_t i = 2; i < exhibit.spins.size(); ++i) {
            overlay.line(tip(exhibit.spins[i - 1]), tip(exhibit.spins[i]), spinColor);
        }
        overlay.arrow(center, tip(exhibit.body().getAngularVelocity()), spinColor);
    }

    Curve speedCurve(const Exhibit& exhibit) const {
        Curve curve{exhibit.object->name};
        for (std::size_t i = 0; i < exhibit.spins.size(); i += 4) {
            curve.points.push_back({elapsed_ * btScalar(i) / btScalar(exhibit.spins.size()),
                                    exhibit.spins[i].length()});
        }
        return curve;
    }

    std::deque<Exhibit> exhibits_;
    Exhibit* principal_ = nullptr;
    Exhibit* upright_ = nullptr;
    Exhibit* braked_ = nullptr;
    Exhibit* capped_ = nullptr;
    btScalar torque_ = 0;
    btScalar elapsed_ = 0;
};

}  // namespace

SceneEntry inertiaScene() {
    return {"inertia", "Weightless bodies spin true, wobble, flip, brake and meet a speed cap.",
            construct<Inertia>, "Click for a blast. The yellow arrow is the angular velocity."};
}

}  // namespace bt_fluid::demos
