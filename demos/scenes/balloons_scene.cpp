#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletDynamics/ConstraintSolver/btPoint2PointConstraint.h>

#include "bt_fluid/aero.h"
#include "bt_fluid/shapes.h"
#include "demos/scenes/airfield.h"
#include "demos/scenes/catalog.h"
#include "demos/scenes/props.h"

namespace bt_fluid::demos {

namespace {

constexpr Color palette[] = {rgb(0xe0322b), rgb(0xf7c21e), rgb(0x2a7de1),
                             rgb(0x2fb457), rgb(0xf07a1e), rgb(0xa34bd1)};
constexpr Color cream = rgb(0xf6f1e4);

Color colorOf(int index) {
    return palette[std::size_t(index) % std::size(palette)];
}

/// A sphere of radius 1 about the origin, drawn out to a neck 1.4 below it.
std::vector<ProfilePoint> teardrop() {
    std::vector<ProfilePoint> profile;
    for (int degrees = 0; degrees <= 130; degrees += 10) {
        profile.push_back(
            {btSin(btRadians(btScalar(degrees))), btCos(btRadians(btScalar(degrees)))});
    }
    profile.insert(profile.end(), {{0.45F, -1.03F}, {0.16F, -1.4F}});
    return profile;
}

/// The envelope's centre is `rise` above the origin.
Parts hotAirBalloon(btScalar radius, btScalar rise, const Color& color, const Color& stripe) {
    constexpr int gores = 16;
    std::vector<std::vector<btVector3>> seams;
    for (int i = -2; i <= 2; ++i) {
        const btScalar angle = SIMD_2_PI / gores * btScalar(i) / 4;
        const btScalar bulge = 1.02F - 0.005F * btScalar(i * i);
        auto& seam = seams.emplace_back();
        for (const ProfilePoint& point : teardrop()) {
            seam.push_back(btVector3(point.radius * bulge * btCos(angle), point.height,
                                     point.radius * bulge * btSin(angle)) *
                           radius);
        }
    }
    const SharedMesh gore = meshOf(loft(seams));
    Parts parts;
    for (int i = 0; i < gores; ++i) {
        parts.push_back({gore,
                         {i % 2 == 0 ? color : stripe},
                         at(0, rise, 0, {0, 1, 0}, btScalar(360 * i) / gores)});
    }
    const btScalar neck = rise - 1.4F * radius;
    parts.push_back(box({1.5F, 1.2F, 1.5F}, {rgb(0x9a6b3a), Finish::Wood}, at(0, neck - 2.4F, 0)));
    for (const btVector3& corner :
         {btVector3(1, 0, 1), btVector3(1, 0, -1), btVector3(-1, 0, 1), btVector3(-1, 0, -1)}) {
        parts.push_back(rod(corner * 0.7F + btVector3(0, neck - 1.8F, 0),
                            corner * 0.8F + btVector3(0, neck, 0), 0.04F, {rgb(0x30281e)}));
    }
    return parts;
}

class Balloons : public Scene {
public:
    explicit Balloons(const Values& values) : Scene(values) {
        air_.gusts.size = 60;
        air_.gusts.period = 10;
        air_.wind.setX(settings().slider({"Wind", 1.5F, 0, 8, "m/s"}, [this](btScalar speed) {
            air_.wind.setX(speed);
            environment().setAir(air_);
        }));
        air_.gusts.speed = settings().slider({"Gusts", 0.5F, 0, 3, "m/s"}, [this](btScalar speed) {
            air_.gusts.speed = speed;
            environment().setAir(air_);
        });
        spin_ = settings().slider({"Ball spin", 60, 0, 120, "rad/s"},
                                  [this](btScalar spin) { spin_ = spin; });
        environment().setAir(air_);

        addCountryside(*this, 45);
        addHotAirBalloons();
        addTetheredBalloons();
        addSheets();
        addBalls();
        view_ = {{0, 3.6F, 0}, 15, 0, btRadians(2)};
    }

    void present(Overlay& overlay) const override {
        overlay.readout("Wind here", fixed(environment().windAt({0, 3, 0}).length(), 1, "m/s"));
        overlay.readout("Nearest balloon's height",
                        fixed(hotAir_.front()->pose().getOrigin().y(), 0, "m"));
        for (const Ball& ball : balls_) {
            overlay.readout(
                ball.object->name + " landed",
                fixed(btFabs(ball.landedAt), 1, ball.landedAt < 0 ? "m left" : "m right"));
            for (std::size_t i = 0; i < ball.trail.size(); i += 2) {
                const btVector3& point = ball.trail[i];
                overlay.parts.push_back(sphere(0.04F, ball.object->parts[0].paint, at(point)));
            }
        }
    }

private:
    struct Ball {
        Object* object;
        btScalar side;  ///< The way that it curves.
        std::vector<btVector3> trail{};
        btScalar landedAt = 0;
        bool flying = false;
    };

    Object& addFlying(const std::string& name, btCollisionShape& shape, btScalar mass,
                      const btTransform& pose, Parts parts, const AeroSettings& aero = {}) {
        Object& object = addBody(name, shape, mass, pose, std::move(parts));
        keep<AeroAction>(environment(), *object.body, aero);
        return object;
    }

    /// Each weighs as much as the air that it displaces at its own height.
    void addHotAirBalloons() {
        constexpr btScalar radius = 7, rise = 2;
        auto& shape = keep<btCompoundShape>();
        shape.addChildShape(at(0, rise, 0), &keep<btSphereShape>(radius));
        shape.addChildShape(at(0, rise - 1.4F * radius - 2.4F, 0),
                            &keep<btBoxShape>(btVector3(0.75F, 0.6F, 0.75F)));
        const btVector3 spots[] = {
            {-22, 27, -95}, {25, 46, -190}, {-110, 60, -260}, {-190, 35, -150}};
        for (const btVector3& spot : spots) {
            const int index = int(hotAir_.size());
            hotAir_.push_back(&addFlying("Hot-air balloon", shape,
                                         environment().airDensityAt(spot) * *volumeOf(shape),
                                         at(spot),
                                         hotAirBalloon(radius, rise, colorOf(2 * index),
                                                       index % 2 == 0 ? colorOf(1) : cream)));
        }
    }

    void addTetheredBalloons() {
        constexpr btScalar radius = 0.32F;
        auto& shape = keep<btSphereShape>(radius);
        std::vector<ProfilePoint> profile = teardrop();
        profile.resize(15);
        profile.insert(profile.end(), {{0.05F, -1.25F}, {0.1F, -1.36F}, {0, -1.36F}});
        const SharedMesh skin = meshOf(revolve(profile), 1);
        for (int i = 0; i < 6; ++i) {
            const btScalar string = 2.4F + 0.6F * scatter(i);
            const Parts parts{
                {skin, {colorOf(i), Finish::Gloss}, at(0, 0, 0), btVector3(1, 1, 1) * radius},
                rod({0, -radius, 0}, {0, -string, 0}, 0.006F, {cream})};
            // The helium weighs 23 g, and the rubber and string 17 g.
            Object& balloon =
                addFlying("Helium balloon", shape, 0.04F,
                          at(2.2F + 0.75F * btScalar(i), string, 1.5F * scatter(9 + i)), parts);
            world().addConstraint(
                &keep<btPoint2PointConstraint>(*balloon.body, btVector3(0, -string, 0)));
        }
    }

    /// A sheet is a wing with nothing to steady it, so it glides, stalls and tumbles.
    void addSheets() {
        Section card;
        card.maxLift = 0.8F;
        card.drag = 0.03F;
        const btVector3 size(0.3F, 0.002F, 0.42F);
        AeroSettings aero{nullptr,
                          {Wing{{size.x() / 4, 0, 0},
                                {1, 0, 0},
                                {0, 1, 0},
                                size.z(),
                                size.x(),
                                *Polar::fromSection(card)}}};
        aero.dragArea = 0;
        auto& shape = keep<btBoxShape>(size / 2);
        for (int i = 0; i < 24; ++i) {
            const btScalar cardMass = 0.16F * size.x() * size.z();
            sheets_.push_back(&addFlying("Sheet", shape, cardMass, nextDrop(),
                                         {box(size, {i % 2 == 0 ? cream : colorOf(i / 2)})}, aero));
            sheets_.back()->body->translate({btScalar(i) / 3, -btScalar(i) / 3, 0});
        }
    }

    btTransform nextDrop() {
        ++drops_;
        return at(-9 - 2 * air_.wind.x() + 5 * scatter(drops_), 11, -3 + 4 * scatter(-drops_),
                  {scatter(drops_ + 7), scatter(drops_ + 70), 1}, 80 * scatter(drops_ + 700));
    }

    void addBalls() {
        auto& shape = keep<btSphereShape>(0.11F);
        const char* const names[] = {"Left-spun ball", "Unspun ball", "Right-spun ball"};
        for (int i = 0; i < 3; ++i) {
            const Parts parts{sphere(0.11F, {i == 1 ? cream : colorOf(i), Finish::Gloss}),
                              cylinder(0.111F, 0.04F, {rgb(0x202020)}, at(0, 0, 0, {1, 0, 0}, 90))};
            balls_.push_back({&addFlying(names[i], shape, 0.43F, at(btScalar(i), 0.11F, 0), parts),
                              btScalar(i - 1)});
        }
    }

    void place(Object& object, const btTransform& pose, const btVector3& velocity,
               const btVector3& spin = {0, 0, 0}) {
        object.body->setCenterOfMassTransform(pose);
        environment().setVelocity(*object.body, velocity, spin);
    }

    void update(btScalar timeStep, const Controls& controls) override {
        untilKick_ -= timeStep;
        if (untilKick_ <= 0 || (controls.primary && untilKick_ < 4.5F)) {
            untilKick_ = 5;
            for (Ball& ball : balls_) {
                place(*ball.object, at(-2 + 0.4F * ball.side, 0.12F, 4), {0, 12, -20},
                      {0, -spin_ * ball.side, 0});
                ball.trail.clear();
                ball.flying = true;
            }
        }
        for (Ball& ball : balls_) {
            if (!ball.flying) continue;
            const btVector3 position = ball.object->pose().getOrigin();
            ball.trail.push_back(position);
            ball.flying = untilKick_ > 4.5F || position.y() > 0.3F;
            if (!ball.flying) ball.landedAt = position.x() - ball.trail.front().x();
        }
        for (Object* sheet : sheets_) {
            if (sheet->pose().getOrigin().y() < 0.05F) place(*sheet, nextDrop(), air_.wind);
        }
        for (Object* balloon : hotAir_) {
            const btVector3 position = balloon->pose().getOrigin();
            if (position.x() > -position.z() + 30)
                place(*balloon, at(position.z() - 30, position.y(), position.z()), air_.wind);
        }
    }

    AirSettings air_;
    std::vector<Object*> hotAir_, sheets_;
    std::vector<Ball> balls_;
    btScalar spin_ = 0;
    btScalar untilKick_ = 0;
    int drops_ = 0;
};

}  // namespace

SceneEntry balloonsScene() {
    return {"balloons",
            "Balloons float, sheets flutter down and spinning balls curve, in a gusty wind.",
            construct<Balloons>, "Space: kick the balls again"};
}

}  // namespace bt_fluid::demos
