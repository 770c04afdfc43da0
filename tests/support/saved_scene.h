#pragma once

#include <BulletDynamics/Featherstone/btMultiBodyConstraintSolver.h>
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>

#include "tests/support/pool.h"

namespace bt_fluid::testing {

using Bytes = std::vector<std::byte>;

/// Ends the bytes with their checksum, as docs/rollback.md gives it.
Bytes sealed(Bytes bytes);

/// Reads a saved state from a path within the tests' folder.
Bytes savedFile(const std::string& path);

/// A small world caught in mid-play, to which it can be put back. Between them, the casts have
/// every kind of action and of water.
class SavedScene {
public:
    enum class Cast : std::uint8_t { Boat, Aircraft, Crates, Harbor, Link };
    static constexpr int castCount = 5;

    explicit SavedScene(Cast cast);
    ~SavedScene();
    SavedScene(const SavedScene&) = delete;
    SavedScene& operator=(const SavedScene&) = delete;

    const Bytes& saved() const { return saved_; }
    /// What release 0.2.0 saved of this scene, in version 1 of the format, without its checksum.
    Bytes savedAsVersion1() const;
    /// Restores the changed bytes, resealed, and plays on. Gives the promise that this broke, or
    /// nothing. Either way the scene is then as it was saved.
    std::string faultAfterRestoring(const Bytes& unsealed);
    bool tookLast() const { return tookLast_; }

private:
    struct Motion {
        btTransform pose;
        btVector3 linear, angular;
        int activation;
    };

    btRigidBody& add(const Shape& shape, btScalar mass, const btTransform& pose);
    template <class Kind, class... Settings>
    Kind& act(btRigidBody& body, const Settings&... settings);
    void addBoat();
    void addAircraft();
    void addCrates();
    void addHarbor();
    void addLink();
    void play(int frames);
    std::vector<Motion> motions() const;
    void putBodiesBack();
    std::string judge(const Bytes& bytes);

    Cast cast_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btMultiBodyConstraintSolver solver_;
    std::vector<Shape> shapes_;
    std::deque<btRigidBody> bodies_;
    std::unique_ptr<btMultiBody> multiBody_;
    std::unique_ptr<btMultiBodyLinkCollider> collider_;
    btMultiBodyDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
    Environment environment_{world_};
    std::vector<std::unique_ptr<Action>> actions_;
    std::vector<std::function<btScalar()>> readOuts_;
    int errors_ = 0;
    std::vector<Motion> motions_;
    Bytes saved_;
    bool tookLast_ = false;
};

}  // namespace bt_fluid::testing
