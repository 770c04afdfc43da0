#pragma once

#include <deque>
#include <memory>
#include <string>

#include "bt_fluid/buoyancy.h"
#include "bt_fluid/environment.h"
#include "bt_fluid/mass.h"
#include "demos/scenes/overlay.h"
#include "demos/scenes/parts.h"
#include "demos/scenes/settings.h"
#include "demos/scenes/splash.h"

namespace bt_fluid::demos {

inline constexpr btScalar standardGravity = btScalar(9.80665);
inline constexpr btScalar knot = btScalar(1852.0 / 3600);  ///< m/s

/// A body and its look, or scenery.
struct Object {
    std::string name;
    btRigidBody* body = nullptr;  ///< Null for scenery.
    Parts parts{};
    /// Where the parts' frame lies in the body's; for scenery, in the world.
    btTransform modelFrame = btTransform::getIdentity();
    BuoyancyAction* buoyancy = nullptr;  ///< What the viewer reads when the object is picked.

    /// Where the parts' frame lies in the world.
    btTransform pose() const { return body ? body->getWorldTransform() * modelFrame : modelFrame; }
};

struct DrawnWater {
    Water* water = nullptr;
    Color color = rgb(0x0d5f7a);  ///< Where it is deep.
    btScalar clarity = 12;        ///< About how far down one can see, m.
};

/// A convex space in a hull, in which the sea is not drawn.
struct DryRoom {
    /// The room is where normal · point ≤ offset, in the frame of the hull's parts.
    struct Wall {
        btVector3 normal;
        btScalar offset;
    };

    const Object* hull = nullptr;
    std::vector<Wall> walls{};
    bool active = true;
};

/// The player's input. Axes run from -1 to 1, and ease in and out when keys drive them.
struct Controls {
    btScalar right = 0;      ///< D and A, the arrows, or the left stick.
    btScalar forward = 0;    ///< W and S, the arrows, or the left stick.
    btScalar twist = 0;      ///< To the right: E and Q, or the right stick.
    btScalar lever = 0;      ///< X and Z, or the right and left triggers.
    bool primary = false;    ///< Held: Space, or the A button.
    bool secondary = false;  ///< Held: F, or the B button.
};

/// Where the camera stands. A scene may change it at any time; the user orbits from there.
struct View {
    btVector3 target{0, 0, 0};       ///< In world space, or as an offset from what is followed.
    btScalar distance = 20;          ///< m
    btScalar yaw = btRadians(30);    ///< About y. At 0 the camera is on the +z side, or behind.
    btScalar pitch = btRadians(20);  ///< Above the horizon.
    const Object* follow = nullptr;
    /// Makes it a chase camera: the followed object's forward direction, in its parts' frame.
    std::optional<btVector3> chase{};
};

/// What a ray from the camera met.
struct Hit {
    Object* object = nullptr;  ///< Null for open water, or the plane of height 0.
    btVector3 point{0, 0, 0};
    btVector3 normal{0, 1, 0};
};

/// A Bullet world with y up, its environment and what to show of them. It needs no graphics.
///
/// A scene builds itself in its constructor, and overrides what it needs of update, present and
/// click.
class Scene {
public:
    virtual ~Scene();
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    void step(btScalar timeStep, const Controls& controls = {});
    void run(double seconds, btScalar timeStep = btScalar(1) / 60, const Controls& controls = {});

    /// Fills in what is shown beside the objects. Called once for each frame that is drawn.
    virtual void present(Overlay& /*overlay*/) const {}
    /// A click of the left button, without a drag.
    virtual void click(const Hit& /*hit*/) {}

    /// Gives wakes to each of the scene's waters that has none.
    void turnWakesOn();

    /// The read-outs, gauges and table of present(), as text.
    std::string summary() const;
    /// The first body along a ray, which sees through water. Without one, the water's surface.
    std::optional<Hit> cast(const btVector3& from, const btVector3& direction);

    btDiscreteDynamicsWorld& world() const;
    Environment& environment() const;
    Settings& settings() { return settings_; }
    const View& view() const { return view_; }
    const std::deque<Object>& objects() const { return objects_; }
    const std::vector<DrawnWater>& waters() const { return waters_; }
    const std::deque<Splash>& splashes() const { return splashes_; }
    const std::deque<DryRoom>& dryRooms() const { return dryRooms_; }
    /// The first object of that name, or null.
    Object* find(const std::string& name);
    /// The errors that the environment has reported.
    const std::vector<std::string>& errors() const { return errors_; }
    /// False until the player first touches a control: the autopilot's turn.
    bool playerInControl() const { return playerInControl_; }
    /// Wall-clock seconds of the last stepSimulation.
    double stepDuration() const { return stepDuration_; }

    // What a scene is built from.

    /// Makes a shape, constraint, action or anything else that lives as long as the scene. They
    /// die in the reverse of their making, after the world.
    template <class T, class... Arguments>
    T& keep(Arguments&&... arguments) {
        // Not make_shared, which would pass over the aligned operator new of Bullet's classes.
        std::shared_ptr<T> thing(new T(std::forward<Arguments>(arguments)...));
        kept_.push_back(thing);
        return *thing;
    }

    /// Adds a body to the world, with Bullet's inertia for its shape. A mass of 0 makes it static.
    Object& addBody(std::string name, btCollisionShape& shape, btScalar mass,
                    const btTransform& pose, Parts parts);
    /// The same, drawn as its shape.
    Object& addBody(std::string name, btCollisionShape& shape, btScalar mass,
                    const btTransform& pose, const Paint& paint);
    /// Adds a body that is centred on its principal frame. The pose and the parts are the model's.
    /// Throws BadInput for an error in the properties.
    Object& addCentered(std::string name, btCollisionShape& shape,
                        const Result<MassProperties>& properties, const btTransform& pose,
                        Parts parts);
    /// Adds scenery, or a body that keep() made. Such a body joins the world if it is not in it.
    Object& add(Object object);
    BuoyancyAction& makeFloat(Object& object, const BuoyancySettings& settings = {});
    /// Adds water to the environment and draws it. The first is the one that mirrors the scene.
    Water& addWater(const WaterSettings& settings = {}, DrawnWater look = {});
    DryRoom& keepSeaOutOf(DryRoom room) { return dryRooms_.emplace_back(std::move(room)); }
    /// Adds water that the scene throws itself.
    void addSplash(const Splash& splash) { appendSplash(splash, splashes_); }

protected:
    explicit Scene(const Values& values, Stepping stepping = Stepping::Automatic);

    /// Called before every step.
    virtual void update(btScalar /*timeStep*/, const Controls& /*controls*/) {}

    View view_;
    WakeSettings wakes_{10, 128};  ///< The budget that turnWakesOn gives.

private:
    struct Physics;

    Settings settings_;
    std::vector<std::shared_ptr<void>> kept_;
    std::deque<Object> objects_;
    std::vector<DrawnWater> waters_;
    std::deque<Splash> splashes_;
    std::deque<DryRoom> dryRooms_;
    std::vector<std::string> errors_;
    std::unique_ptr<Physics> physics_;
    bool playerInControl_ = false;
    double stepDuration_ = 0;
};

}  // namespace bt_fluid::demos
