#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btConeShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btMultiSphereShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletDynamics/ConstraintSolver/btPoint2PointConstraint.h>

#include "demos/scenes/catalog.h"
#include "demos/scenes/props.h"

namespace bt_fluid::demos {

namespace {

constexpr btScalar depth = 5;
constexpr btScalar raftMass = 81;
constexpr btScalar buoyMass = 20;
constexpr btScalar buoyRadius = 0.5F;

class Shapes : public Scene {
public:
    explicit Shapes(const Values& values) : Scene(values), water_(addWater()) {
        addSeaBed(*this, depth);
        density_ = settings().slider({"Density", 400, 1, 8000, "kg/m³", true},
                                     [this](btScalar density) { setDensity(density); });
        addOneOfEach();
        addLoadedRaft();
        addTetheredBuoy();
        addDensitySlider(*this, water_);
        const auto setTide = [this](btScalar level) { tide_ = level; };
        setTide(settings().slider({"Tide", 0, -3, 2, "m"}, setTide));
        view_ = {{0, 0, 0}, 15, btRadians(8), btRadians(30)};
    }

    void present(Overlay& overlay) const override {
        const btScalar water = water_.settings().density;
        overlay.table.push_back({"Shape", "Displaces, m³", "Archimedes"});
        const auto addRow = [&](const Object& object, btScalar mass) {
            overlay.table.push_back({object.name, fixed(object.buoyancy->submergedVolume(), 3),
                                     fixed(btMin(mass / water, object.buoyancy->volume()), 3)});
            overlay.labels.push_back(
                {object.pose().getOrigin() + btVector3(0, &object == raft_ ? 1.3F : 0.7F, 0),
                 object.name});
        };
        for (const Object* object : samples_) addRow(*object, object->body->getMass());
        addRow(*raft_, raftMass + cargo_->body->getMass());

        const btVector3 buoy = buoy_->pose().getOrigin();
        const btScalar lift =
            (water * buoy_->buoyancy->submergedVolume() - buoyMass) * standardGravity;
        overlay.readout("Tether pull", fixed(tetherLoad_.m_appliedForceBodyA.length(), 0, "N"));
        overlay.readout("Buoy's lift less its weight", fixed(lift, 0, "N"));
        overlay.labels.push_back({buoy + btVector3(0, 1, 0), buoy_->name});
        overlay.parts.push_back(rod(anchor_, buoy, 0.025F, {rgb(0xe8dcb8)}));
    }

private:
    void update(btScalar timeStep, const Controls& /*controls*/) override {
        WaterSettings water = water_.settings();
        if (water.level == tide_) return;
        const btScalar most = timeStep / 2;  // Half a metre a second.
        water.level = btClamped(tide_, water.level - most, water.level + most);
        water_.setSettings(water);
    }

    void addOneOfEach() {
        addSample("Sphere", keep<btSphereShape>(0.6F), gloss(0xe04a3a));
        addSample("Box", keep<btBoxShape>(btVector3(0.7F, 0.3F, 0.45F)),
                  {rgb(0xd9a866), Finish::Wood});
        addSample("Capsule", keep<btCapsuleShapeX>(0.35F, 1.0F), gloss(0xf2c230));
        addSample("Cylinder", keep<btCylinderShape>(btVector3(0.65F, 0.3F, 0.65F)),
                  gloss(0x3d8fd9));
        addSample("Cone", keep<btConeShape>(0.65F, 1.3F), gloss(0xf07f28));
        addSample("Convex hull", gem(), gloss(0x3fb873));
        const std::array<btVector3, 2> centers{{{-0.2F, 0, 0}, {0.55F, 0, 0}}};
        const std::array<btScalar, 2> radii{0.5F, 0.25F};
        addSample("Multi-sphere", keep<btMultiSphereShape>(centers.data(), radii.data(), 2),
                  gloss(0xa96bd6));
        addSample("Compound", cross(), gloss(0xe86a9a));
        addLifeRing();
    }

    btCollisionShape& gem() {
        std::vector<btVector3> points{{0, 0.45F, 0}};
        for (int i = 0; i < 14; ++i) {
            const btVector3 corner =
                i % 2 == 0 ? btVector3(0.75F, 0.25F, 0) : btVector3(0.6F, -0.35F, 0);
            points.push_back(corner.rotate({0, 1, 0}, SIMD_2_PI * btScalar(i) / 14));
        }
        return convexShape(*this, points);
    }

    btCollisionShape& cross() {
        auto& compound = keep<btCompoundShape>();
        auto& arm = keep<btCylinderShapeX>(btVector3(0.7F, 0.2F, 0.2F));
        auto& ball = keep<btSphereShape>(0.3F);
        for (const btScalar turn : {0.0F, 90.0F}) {
            const btTransform along = at(0, 0, 0, {0, 1, 0}, turn);
            compound.addChildShape(along, &arm);
            compound.addChildShape(along * at(0.7F, 0, 0), &ball);
            compound.addChildShape(along * at(-0.7F, 0, 0), &ball);
        }
        return compound;
    }

    /// Floats as its triangles, hole and all, and collides as a disc.
    void addLifeRing() {
        btCollisionShape& mesh = meshShape(*this, torus(0.58F, 0.22F, 16));
        addSample("Triangle mesh", keep<btCylinderShape>(btVector3(0.8F, 0.22F, 0.8F)),
                  gloss(0xf4f1ea), &mesh);
    }

    void addSample(const std::string& name, btCollisionShape& shape, const Paint& paint,
                   const btCollisionShape* floatsAs = nullptr) {
        const int index = static_cast<int>(samples_.size());
        const int row = index / 3;
        const btTransform pose = at(btScalar(index % 3 - 1) * 3.2F, 0.9F, 4.5F - btScalar(row) * 3,
                                    {scatter(index) / 10, 1, 0.05F}, 25);
        const btCollisionShape& solid = floatsAs ? *floatsAs : shape;
        Object& object =
            addCentered(name, shape, massProperties(solid, density_), pose, partsOf(solid, paint));
        makeFloat(object, {floatsAs});
        samples_.push_back(&object);
    }

    void addLoadedRaft() {
        auto& slab = keep<btBoxShape>(btVector3(1.5F, 0.15F, 1.5F));
        Parts parts{box({2.96F, 0.26F, 2.96F}, {rgb(0x5fb0e0), Finish::Foam}, at(0, -0.02F, 0))};
        for (int i = 0; i < 10; ++i) {
            parts.push_back(
                box({3, 0.04F, 0.285F}, {rgb(0xffffff)}, at(0, 0.13F, 0.3F * btScalar(i) - 1.35F)));
        }
        const Part deck{merged({parts.begin() + 1, parts.end()}), {rgb(0xd8b27a), Finish::Wood}};
        raft_ = &addBody("Loaded raft", slab, raftMass, at(-1.8F, 0.1F, -6), Parts{parts[0], deck});
        makeFloat(*raft_);

        const btScalar mass = settings().slider(
            {"Cargo", 500, 10, 2500, "kg"}, [this](btScalar kg) { setMass(*cargo_->body, kg); });
        cargo_ = &addBody("Cargo", keep<btBoxShape>(btVector3(0.4F, 0.4F, 0.4F)), mass,
                          at(-1.8F, 0.66F, -6), Parts{steelCrate(0.8F, gloss(0x4f6b45))});
        makeFloat(*cargo_);
    }

    void addTetheredBuoy() {
        constexpr btScalar tether = depth - 0.1F;
        const Paint red = gloss(0xe5482e);
        const Paint white = gloss(0xf4f1ea);
        const btVector3 center = anchor_ + btVector3(0, tether, 0);
        buoy_ = &addBody("Tethered buoy", keep<btSphereShape>(buoyRadius), buoyMass, at(center),
                         Parts{sphere(buoyRadius, red), cylinder(0.505F, 0.1F, white),
                               cylinder(0.025F, 0.5F, white, at(0, 0.6F, 0)),
                               sphere(0.07F, gloss(0xffd23f), at(0, 0.85F, 0))});
        makeFloat(*buoy_);
        auto& joint = keep<btPoint2PointConstraint>(*buoy_->body, btVector3(0, -tether, 0));
        joint.setJointFeedback(&tetherLoad_);
        world().addConstraint(&joint);
        add({"Anchor", nullptr, {block(0.6F, {rgb(0x8a8a86), Finish::Stone})}, at(anchor_)});
    }

    void setDensity(btScalar density) {
        for (const Object* object : samples_) {
            setMass(*object->body, object->body->getMass() * density / density_);
        }
        density_ = density;
    }

    static void setMass(btRigidBody& body, btScalar mass) {
        body.setMassProps(mass, body.getLocalInertia() * (mass / body.getMass()));
        body.updateInertiaTensor();
        body.activate();
    }

    Water& water_;
    btScalar density_ = 0;
    btScalar tide_ = 0;
    std::vector<const Object*> samples_;
    Object* raft_ = nullptr;
    Object* cargo_ = nullptr;
    Object* buoy_ = nullptr;
    btVector3 anchor_{2.8F, -depth, -6};
    btJointFeedback& tetherLoad_ = keep<btJointFeedback>();
};

}  // namespace

SceneEntry shapesScene() {
    return {"shapes", "One of each Bullet shape, a loaded raft and a tethered buoy.",
            construct<Shapes>};
}

}  // namespace bt_fluid::demos
