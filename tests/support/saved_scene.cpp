#include "tests/support/saved_scene.h"

#include <array>
#include <cmath>
#include <fstream>

namespace bt_fluid::testing {

namespace {

btScalar sumOf(const btVector3& vector) {
    return vector.dot({0.25F, 0.25F, 0.25F});
}

btScalar readOutOf(const BuoyancyAction& action) {
    return action.submergedVolume();
}
btScalar readOutOf(const FloodingAction& action) {
    return sumOf(action.waterIn(0).up);
}
btScalar readOutOf(const PropellerAction& action) {
    return action.throttle() + action.steering();
}
btScalar readOutOf(const SailAction& action) {
    return action.sheet();
}
btScalar readOutOf(const ArcadeAeroAction& action) {
    return sumOf({action.controls().pitch, action.controls().roll, action.controls().throttle});
}
btScalar readOutOf(const Action& /*action*/) {
    return 0;
}

}  // namespace

Bytes sealed(Bytes bytes) {
    std::uint64_t hash = 14695981039346656037U;
    for (const std::byte byte : bytes) hash = (hash ^ std::uint64_t(byte)) * 1099511628211U;
    for (int i = 0; i < 8; ++i) bytes.push_back(std::byte(hash >> (8 * i)));
    return bytes;
}

Bytes savedFile(const std::string& path) {
    std::ifstream file(BT_FLUID_SOURCE_DIR "/tests/" + path, std::ios::binary);
    Bytes bytes;
    for (char byte = 0; file.get(byte);) bytes.push_back(std::byte(byte));
    return bytes;
}

SavedScene::SavedScene(Cast cast) : cast_(cast) {
    world_.setGravity(vec(0, -gravity, 0));
    environment_.setErrorHandler([this](std::string_view /*error*/) { ++errors_; });
    if (cast == Cast::Boat) addBoat();
    if (cast == Cast::Aircraft) addAircraft();
    if (cast == Cast::Crates) addCrates();
    if (cast == Cast::Harbor) addHarbor();
    if (cast == Cast::Link) addLink();
    play(20);
    motions_ = motions();
    putBodiesBack();
    saved_ = environment_.saveState();
}

SavedScene::~SavedScene() {
    actions_.clear();
    if (multiBody_) world_.removeMultiBody(multiBody_.get());
}

Bytes SavedScene::savedAsVersion1() const {
    const std::array<std::string, castCount> names{"boat", "aircraft", "crates", "harbor", "link"};
    Bytes bytes = savedFile("state/state_v1_" + names.at(std::size_t(cast_)) + ".bin");
    bytes.resize(bytes.size() - 8);
    return bytes;
}

btRigidBody& SavedScene::add(const Shape& shape, btScalar mass, const btTransform& pose) {
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shapes_.emplace_back(shape).get());
    shape->calculateLocalInertia(mass, info.m_localInertia);
    info.m_startWorldTransform = pose;
    world_.addRigidBody(&bodies_.emplace_back(info));
    return bodies_.back();
}

template <class Kind, class... Settings>
Kind& SavedScene::act(btRigidBody& body, const Settings&... settings) {
    actions_.push_back(std::make_unique<Kind>(environment_, body, settings...));
    auto& action = static_cast<Kind&>(*actions_.back());
    readOuts_.emplace_back([&action] { return readOutOf(action); });
    return action;
}

void SavedScene::addBoat() {
    environment_.setAir({vec(3, 0, 4)});
    Water& sea = environment_.addWater({1025, 0, vec(0, 0, 0), {{0.1F, 20}}});
    sea.fadeToWaves({{0.2F, 14, vec(1, 0, 1)}}, 2);
    sea.fadeToWaves({{0.1F, 30}}, 1);
    btRigidBody& boat = add(box(4, 1, 2), 1500, at(0, 0.3, 0));
    act<BuoyancyAction>(boat, BuoyancySettings{nullptr, {rudderAt(vec(-2.4, -0.3, 0), 0.5F, 0.3F)}})
        .setRudder(0.3F);
    act<FloodingAction>(boat).addHole({vec(1, -0.5, 0.5), 0.05F});
    PropellerSettings outboard{vec(-2, -0.5, 0), vec(1, 0, 0), 0.3F, 3e3F, Medium::Water};
    outboard.maxSteering = 0.5F;
    act<PropellerAction>(boat, outboard).setThrottle(0.7F);
    act<SailAction>(boat, SailSettings{});
    act<SelfRightingAction>(boat, SelfRightingSettings{50});
}

void SavedScene::addAircraft() {
    environment_.setAir({vec(3, 0, 1), {1.5F}});
    btRigidBody& plane = add(box(1, 0.1, 0.1), 1, at(0, 30, 0));
    plane.setLinearVelocity(vec(12, 0, 0));
    Wing tail{vec(-0.5, 0, 0), vec(1, 0, 0), vec(0, 1, 0), 0.4F, 0.1F};
    tail.controls = {{}};
    act<AeroAction>(plane, AeroSettings{nullptr, {Wing{}, tail}}).setControls({0.3F});
    btRigidBody& toy = add(box(1, 0.2, 1), 5, at(0, 90, 0));
    act<ArcadeAeroAction>(toy, ArcadeAeroSettings{}).setControls({0.2F, 0.1F, 0, 1});
    act<SpinAction>(toy);
}

/// Enough of one shape to be worked out together.
void SavedScene::addCrates() {
    environment_.addWater({1000, 0, vec(0.2, 0, 0), {{0.1F, 25}}});
    const Shape crate = box(1, 0.6, 0.8);
    for (int i = 0; i < 6; ++i)
        act<BuoyancyAction>(add(crate, 200, at(3 * i, 0.15 * i - 0.2, 0, vec(1, i, 2), 11 * i)));
}

/// A raft with cargo, a ball in two liquids, a crate in a river, and one asleep.
void SavedScene::addHarbor() {
    environment_.addWater({});
    environment_.addWater(
        {800, 0.2F, vec(0, 0, 0), {}, Region::box(at(10, 0.2, 0), vec(2, 0.3, 2))});
    WaterSettings stream;
    stream.river = {{vec(20, 5, 0), 4}, {vec(30, 4.5, 0), 4}, {vec(35, 4, 9), 4}};
    environment_.addWater(stream);
    act<BuoyancyAction>(add(box(3, 0.3, 3), 81, at(0, 0.12, 0)));
    add(sphere(0.2), 200, at(0, 0.47, 0));
    act<BuoyancyAction>(add(sphere(0.5), 400, at(10, 0, 0)));
    act<BuoyancyAction>(add(box(1, 1, 1), 500, at(25, 4.8, 0)));
    btRigidBody& sleeper = add(box(1, 1, 1), 3000, at(-10, -5, 0));
    act<BuoyancyAction>(sleeper);
    play(1);
    sleeper.setActivationState(ISLAND_SLEEPING);
}

void SavedScene::addLink() {
    environment_.addWater({});
    multiBody_ = std::make_unique<btMultiBody>(0, 300.0F, vec(50, 50, 50), false, true);
    multiBody_->finalizeMultiDof();
    world_.addMultiBody(multiBody_.get());
    collider_ = std::make_unique<btMultiBodyLinkCollider>(multiBody_.get(), -1);
    collider_->setCollisionShape(shapes_.emplace_back(box(1, 1, 1)).get());
    world_.addCollisionObject(collider_.get());
    multiBody_->setBaseCollider(collider_.get());
    actions_.push_back(std::make_unique<BuoyancyAction>(environment_, *multiBody_, -1));
}

void SavedScene::play(int frames) {
    for (int i = 0; i < frames; ++i) world_.stepSimulation(1.0F / 64, 1, 1.0F / 64);
}

std::vector<SavedScene::Motion> SavedScene::motions() const {
    std::vector<Motion> all;
    for (const btRigidBody& body : bodies_) {
        all.push_back({body.getWorldTransform(), body.getLinearVelocity(),
                       body.getAngularVelocity(), body.getActivationState()});
    }
    if (multiBody_) {
        all.push_back({multiBody_->getBaseWorldTransform(), multiBody_->getBaseVel(),
                       multiBody_->getBaseOmega(), ACTIVE_TAG});
    }
    return all;
}

void SavedScene::putBodiesBack() {
    for (btRigidBody& body : bodies_) world_.removeRigidBody(&body);
    auto motion = motions_.begin();
    for (btRigidBody& body : bodies_) {
        body.setLinearVelocity(motion->linear);
        body.setAngularVelocity(motion->angular);
        body.setCenterOfMassTransform(motion->pose);
        world_.addRigidBody(&body);
        body.forceActivationState(motion->activation);
        body.setDeactivationTime(0);
        ++motion;
    }
    if (!multiBody_) return;
    multiBody_->setBaseWorldTransform(motion->pose);
    multiBody_->setBaseVel(motion->linear);
    multiBody_->setBaseOmega(motion->angular);
    multiBody_->wakeUp();
    collider_->setWorldTransform(motion->pose);
    collider_->forceActivationState(motion->activation);
}

std::string SavedScene::judge(const Bytes& bytes) {
    errors_ = 0;
    tookLast_ = environment_.restoreState(bytes);
    if (errors_ != (tookLast_ ? 0 : 1)) return "a refusal is reported once, and nothing else is";
    const Bytes after = environment_.saveState();
    if (!tookLast_) return after == saved_ ? "" : "a refusal changes nothing";
    if (!environment_.restoreState(after) || environment_.saveState() != after)
        return "what is saved opens whole";

    for (int frame = 0; frame < 3; ++frame) {
        play(1);
        for (const auto& [pose, linear, angular, activation] : motions()) {
            const btScalar sum = pose(vec(1, 1, 1)).length() + linear.length() + angular.length();
            if (!std::isfinite(sum)) return "the game's bodies stay finite";
        }
    }
    for (const auto& readOut : readOuts_) {
        if (std::isnan(readOut())) return "no NaN lingers where the game reads";
    }
    while (const std::optional<WaterEvent> event = environment_.nextWaterEvent()) {
        if (event->body == nullptr) return "an event has a body";
    }
    return environment_.restoreState(environment_.saveState()) ? "" : "what is saved later opens";
}

std::string SavedScene::faultAfterRestoring(const Bytes& unsealed) {
    std::string fault = judge(sealed(unsealed));
    if (!tookLast_) return fault;
    putBodiesBack();
    if (!environment_.restoreState(saved_) || environment_.saveState() != saved_)
        return "good bytes undo all that others did";
    return fault;
}

}  // namespace bt_fluid::testing
