// A compound whose children move, against the same compound with its union built again.

#include <algorithm>
#include <numeric>
#include <thread>

#include "bt_fluid/geometry/hull_cache.h"
#include "tests/aboard/hulls.h"

namespace bt_fluid::testing {
namespace {

using detail::HullChange;
using Children = std::vector<std::pair<Shape, btTransform>>;

void moveChild(const Shape& shape, int child, const btTransform& pose) {
    static_cast<btCompoundShape&>(*shape).updateChildTransform(child, pose);
}

btTransform turned(double x, double y, double z, double degrees) {
    return at(x, y, z, vec(0, 1, 0), degrees);
}

/// Child 0 is the hull, and the others stand on its deck and overlap each other.
Children warship(int count) {
    Children children{{box(20, 3, 6), at(0, 0, 0)}};
    const Shape mast = std::make_shared<btCylinderShape>(vec(0.5, 1, 0.5));
    for (int i = 1; i < count; ++i) {
        children.emplace_back(i % 2 == 0 ? mast : box(1.5, 1, 1),
                              turned(9 * std::sin(i * 1.7), 1.7, 2 * std::sin(i * 2.9), 37 * i));
    }
    return children;
}

/// A shape, and how the game moves its children in each frame.
struct Machine {
    const char* name;
    std::function<Shape()> make;
    std::function<void(const Shape&, int frame)> move;
};

const Machine keelBoat{
    "a keel that is lowered",
    [] {
        return compound({{box(6, 1, 2), at(0, 0, 0)}, {box(1.5, 1, 0.2), at(0.5, 0, 0)}});
    },
    [](const Shape& shape, int frame) { moveChild(shape, 1, at(0.5, -0.025 * frame, 0)); }};

const Machine cargoBoat{"cargo that slides in an open boat, and a rudder",
                        [] {
                            Children children = Tub().planks();
                            children.emplace_back(box(0.5, 0.8, 0.5), at(-1, 0.23, 0));
                            children.emplace_back(box(0.5, 0.6, 0.1), at(-2.1, -0.2, 0));
                            return compound(children);
                        },
                        [](const Shape& shape, int frame) {
                            moveChild(shape, 5, at(-std::cos(0.05 * frame), 0.23, 0));
                            moveChild(shape, 6, turned(-2.1, -0.2, 0, 40 * std::sin(0.1 * frame)));
                        }};

const std::vector<Machine> machines{
    keelBoat,
    cargoBoat,
    {"turrets among many children", [] { return compound(warship(60)); },
     [](const Shape& shape, int frame) {
         moveChild(shape, 1, turned(8.9, 1.7, 0.5, 7 * frame));
         moveChild(shape, 2, at(8 - 0.3 * frame, -1.5, 1, vec(1, 0, 1), 5 * frame));
     }},
    {"a door that slides flush with a wall, and one that slides on it",
     [] {
         const Shape door = box(1, 1, 0.5);
         return compound(
             {{box(4, 1, 2), at(0, 0, 0)}, {door, at(1, 0, 0.75)}, {door, at(0, 0, 1.25)}});
     },
     [](const Shape& shape, int frame) {
         moveChild(shape, 1, at(1 + 0.04 * frame, 0, 0.75));
         moveChild(shape, 2, at(0.07 * frame, 0, 1.25));
     }},
    {"an arm of a nested compound, on a ball",
     [] {
         const Shape arm = compound({{box(2, 0.3, 0.3), at(1, 0, 0)}, {sphere(0.4), at(2, 0, 0)}});
         return compound({{sphere(1), at(0, 0, 0)}, {arm, at(0, 0, 0)}});
     },
     [](const Shape& shape, int frame) { moveChild(shape, 1, at(0, 0, 0, vec(0, 1, 1), -frame)); }},
    {"a mesh that swings through a detailed mesh",
     [] {
         const Surface bent = boxTriangles({0, -1, -0.2}, {0.4, 0.3, 0.2}) +
                              boxTriangles({0, -1, -0.2}, {1.2, -0.7, 0.2});
         return compound({{meshShape(boxTriangles({-3, -0.5, -1}, {3, 0.5, 1}, 14)), at(0, 0, 0)},
                          {meshShape(bent), at(0, 0, 0)}});
     },
     [](const Shape& shape, int frame) {
         moveChild(shape, 1, at(0, 0, 0, vec(1, 2, 0), 2 * frame));
     }},
    {"children that all move",
     [] {
         return compound({{box(2, 1, 1), at(0, 0, 0)}, {box(2, 1, 1), at(1, 0, 0)}});
     },
     [](const Shape& shape, int frame) {
         moveChild(shape, 0, turned(0, 0, 0, 2 * frame));
         moveChild(shape, 1, turned(1, 0, 0, -3 * frame));
     }}};

struct FollowedHull {
    HullChange follow(const Shape& shape) {
        cache->expire();
        return shared.follow(shape.get());
    }

    std::shared_ptr<detail::HullCache> cache = std::make_shared<detail::HullCache>();
    detail::SharedHull shared{cache, detail::HullOf::Envelope};
};

/// Returns the volume that some facets enclose, as it is seen from a point.
double volumeOfFacets(const detail::HullPieces& pieces, const detail::Vec3& apex) {
    double volume = 0;
    for (std::size_t i = 0; i < pieces.facetCount; ++i) {
        const detail::FacetOf<float> facet = pieces.facet(i);
        volume += facet.whole.area * (facet.plane.offset - dot(apex, facet.plane.normal)) / 3;
    }
    return volume;
}

TEST(MovingChildren, GiveTheClosedSurfaceOfTheFullUnion) {
    for (const Machine& machine : machines) {
        const Shape shape = machine.make();
        FollowedHull followed;
        int cheapFrames = 0;
        for (int frame = 0; frame < 40; ++frame) {
            SCOPED_TRACE(::testing::Message() << machine.name << ", frame " << frame);
            machine.move(shape, frame);
            const HullChange change = followed.follow(shape);
            ASSERT_EQ(change == HullChange::Replaced, frame == 0);
            cheapFrames += change <= HullChange::Moved ? 1 : 0;
            const detail::Hull& hull = *followed.shared.get();
            // A surface with a hole would have another volume from another point.
            const detail::Vec3 apex{7, -9, 11};
            double inCells = 0;
            for (const auto& cell : followed.shared.grid(hull.diameter / 7).cells)
                inCells += volumeOfFacets(cell.pieces, apex);
            EXPECT_NEAR(volumeOfFacets(hull, apex) / hull.volume, 1, 5e-4);
            EXPECT_NEAR(inCells / hull.volume, 1, 5e-4);
            if (frame % 13 != 0) continue;

            const detail::Hull full =
                hullOf(detail::envelopeOf(*shape)->solid, detail::FlowAround::NotNeeded);
            EXPECT_NEAR(hull.volume / full.volume, 1, 1e-3);
            EXPECT_NEAR(hull.area / full.area, 1, 2e-3);
            EXPECT_LT(length(hull.volumeMoment - full.volumeMoment),
                      1e-3 * full.volume * full.radius);
            EXPECT_NEAR(hull.radius / full.radius, 1, 0.01);
        }
        EXPECT_GT(cheapFrames, 5) << machine.name;
    }
}

/// Tows a shape at a fixed pose. The reference reads its shape anew for the steps that are
/// compared.
struct Tow {
    Tow(const Machine& machine, const WaterSettings& water, double height)
        : pool(water),
          shape(machine.make()),
          pose(at(0, height, 0, vec(1, 0, 0), 5)),
          hull(pool.addFloating(shape, Kilograms{1e9}, pose)) {}

    void step() {
        hull.body.setCenterOfMassTransform(pose);
        hull.body.setLinearVelocity(vec(3, 0, 0.6));
        hull.body.setAngularVelocity(vec(0, 0, 0));
        pool.step();
    }
    btVector3 drag() const {
        const WaterLoads loads = hull.loads();
        return loads.pressureDrag.force + loads.friction.force + loads.underWay.force;
    }

    Pool pool;
    Shape shape;
    btTransform pose;
    Floater& hull;
};

TEST(MovingChildren, ChangeBuoyancyAndDragAsTheFullUnionDoes) {
    WaterSettings sea;
    sea.waves = jonswapWaves({0.3F, 3});
    std::vector<double> dragErrors;
    for (const Machine& machine : machines) {
        for (const auto& [water, height] :
             {std::pair{WaterSettings{}, 0.0}, {sea, 0.0}, {WaterSettings{}, -20.0}}) {
            if (height < 0 && machine.name == cargoBoat.name) continue;
            Tow moving(machine, water, height);
            Tow full(machine, water, height);
            for (int frame = 0; frame < 40; ++frame) {
                const bool compares = frame % 13 == 0 && frame > 0;
                machine.move(moving.shape, frame);
                if (compares) machine.move(full.shape, frame);
                if (compares) full.hull.refreshShape();
                moving.step();
                full.step();
                if (!compares) continue;
                SCOPED_TRACE(::testing::Message() << machine.name << ", frame " << frame << ", "
                                                  << water.waves.size() << " waves, at " << height);
                const double size = std::cbrt(full.hull.submergedVolume());
                EXPECT_NEAR(moving.hull.submergedVolume() / full.hull.submergedVolume(), 1, 0.01);
                EXPECT_LT(moving.hull.centerOfBuoyancy().distance(full.hull.centerOfBuoyancy()),
                          0.01 * size);
                dragErrors.push_back(moving.drag().distance(full.drag()) / full.drag().length());
                // The full union's own drag steps by this much between poses that are 2° apart.
                EXPECT_LT(dragErrors.back(), 0.1);
            }
            EXPECT_THAT(moving.pool.errors, ::testing::IsEmpty());
        }
    }
    EXPECT_LT(
        std::accumulate(dragErrors.begin(), dragErrors.end(), 0.0) / double(dragErrors.size()),
        0.02);
}

TEST(MovingChildren, ChangeTheDragOfAirAsTheFullUnionDoes) {
    const auto dragAfter = [](int firstFrame) {
        World air;
        const Shape shape = keelBoat.make();
        keelBoat.move(shape, firstFrame);
        btRigidBody& body = air.addBody(shape, Kilograms{1e6}, at(0, 0, 0));
        const AeroAction aero(air.environment, body);
        for (int frame = firstFrame; frame < 40; ++frame) {
            keelBoat.move(shape, frame);
            body.setLinearVelocity(vec(0, 0, 20));
            air.step();
        }
        return aero.force().z();
    };
    EXPECT_NEAR(dragAfter(0) / dragAfter(39), 1, 0.03);
}

TEST(MovingChildren, GoBackToTheFullUnionWithoutASlam) {
    for (const double height : {0.0, -20.0}) {
        Tow tow(keelBoat, {}, height);
        for (int frame = 0; frame < 40; ++frame) {
            keelBoat.move(tow.shape, frame);
            tow.step();
        }
        tow.step();
        for (int frame = 0; frame < 130; ++frame) {
            const btVector3 drag = tow.drag();
            const btScalar volume = tow.hull.submergedVolume();
            tow.step();
            EXPECT_NEAR(tow.hull.submergedVolume() / volume, 1, 1e-3);
            EXPECT_LT(tow.drag().distance(drag), 0.05 * drag.length());
            EXPECT_LT(tow.hull.loads().slamming.force.length(), 0.01 * drag.length());
        }
        const btVector3 drag = tow.drag();
        tow.hull.refreshShape();
        tow.step();
        EXPECT_LT(tow.drag().distance(drag), 1e-4 * drag.length());
    }
}

// The boat ships water over its stern, and a bulkhead keeps it there.
TEST(MovingChildren, KeepTheWaterAboardInItsBasin) {
    Children children{{box(0.5, 0.4, 0.5), at(-1.5, 0.02, 0)},
                      {box(0.03, 0.6, 1.5), at(0, 0.1, 0)}};
    for (const auto& plank : Tub().planks()) children.push_back(plank);
    const Shape shape = compound(children);
    Pool pool;
    Floater& boat = pool.addFloating(shape, Kilograms{300}, at(0, -0.2, 0, vec(0, 0, 1), 8));
    holdStill(boat.body);
    pool.run(Seconds{1});
    boat.body.setCenterOfMassTransform(at(0, 2, 0));
    pool.run(Seconds{0.5});
    const btScalar aboard = boat.waterAboard();
    ASSERT_GT(aboard, 0.02);
    for (int frame = 0; frame < 130; ++frame) {
        moveChild(shape, 0, at(-1.5 + 0.6 * std::min(frame, 5), 0.02, 0));
        pool.step();
        ASSERT_NEAR(boat.waterAboard(), aboard, 1e-6) << frame;
        const auto isWetAt = [&](double x) {
            return pool.environment.waterAt(vec(x, 2 + Tub().floor() + 0.002, 0.5)) != nullptr;
        };
        ASSERT_TRUE(isWetAt(-1) && !isWetAt(1)) << frame;
    }
    EXPECT_THAT(pool.errors, ::testing::IsEmpty());
}

// Without its end wall the tub has no basin, so that wall cannot be left out of the fixed solid.
TEST(MovingChildren, ThatHoldTheWaterOutKeepTheirBasin) {
    const Tub tub;
    const Children planks = tub.planks();
    const Shape shape = compound(planks);
    FollowedHull followed;
    for (int frame = 0; frame < 5; ++frame) {
        moveChild(shape, 4, at(-0.05 * frame, 0, 0) * planks[4].second);
        followed.follow(shape);
        EXPECT_NEAR(followed.shared.get()->volume, tub.outline() - 0.05 * frame * 0.57 * 1.44,
                    0.01);
    }
    for (int frame = 1; frame < 40; ++frame) {
        moveChild(shape, 4, at(0.2 * frame, 0, 0) * planks[4].second);
        followed.follow(shape);
        EXPECT_NEAR(followed.shared.get()->volume, tub.material(), 0.01);
    }
    moveChild(shape, 4, planks[4].second);
    for (int frame = 0; frame <= detail::ChildMotion::restTime; ++frame) followed.follow(shape);
    EXPECT_NEAR(followed.shared.get()->volume, tub.outline(), 0.01);
}

TEST(MovingChildren, ReportABadPoseOnceAndRecover) {
    Pool pool;
    const Shape shape = compound(warship(5));
    const Floater& hull = pool.addFloating(box(1, 1, 1), Kilograms{1e5}, at(0, 0, 0), [&] {
        BuoyancySettings settings;
        settings.shape = shape.get();
        return settings;
    }());
    for (int frame = 0; frame < 12; ++frame) {
        const bool isBad = frame >= 4 && frame < 8;
        moveChild(shape, 1, turned(0, 1.7, 0, 9 * frame));
        static_cast<btCompoundShape&>(*shape).getChildTransform(3) =
            turned(isBad ? NAN : 4.0, 1.7, 0, 9 * frame);
        pool.step();
        EXPECT_EQ(hull.valid(), !isBad) << frame;
    }
    EXPECT_THAT(pool.errors, ::testing::ElementsAre(::testing::HasSubstr("child 3")));
    EXPECT_GT(hull.submergedVolume(), 100);
}

/// Two boats on a sea that share a shape, whose children move, stop and move again.
struct MachineFleet {
    explicit MachineFleet(const Machine& itsMachine) : machine(itsMachine) {
        for (const double z : {0.0, 30.0}) {
            boats.push_back(&pool.addFloating(shape, Density{500}, at(0, 0, z)));
            boats.back()->body.setActivationState(DISABLE_DEACTIVATION);
            airs.emplace_back(pool.environment, boats.back()->body);
        }
    }
    static WaterSettings sea() {
        WaterSettings settings;
        settings.waves = jonswapWaves({0.3F, 3});
        return settings;
    }
    void putChildren() const {
        machine.move(shape, std::min(frame, 12) + std::max(frame - 140, 0));
    }
    /// The children move after the step, so that a save finds a move that the hull has yet to see.
    void playTo(int end) {
        while (frame < end) {
            pool.step();
            ++frame;
            putChildren();
        }
    }

    const Machine& machine;
    int frame = 0;
    Pool pool{sea()};
    Shape shape = machine.make();
    std::vector<Floater*> boats;
    std::vector<AeroAction> airs;
};

TEST(MovingChildren, ReplayBitForBitAfterARollback) {
    for (const Machine* machine : {&keelBoat, &cargoBoat}) {
        for (const int saveAt : {1, 2, 9, 132, 142}) {
            SCOPED_TRACE(::testing::Message() << machine->name << ", frame " << saveAt);
            MachineFleet fleet(*machine);
            fleet.playTo(saveAt);
            const std::vector<std::byte> saved = fleet.pool.environment.saveState();
            std::vector<std::tuple<btTransform, btVector3, btVector3>> bodies;
            for (const Floater* boat : fleet.boats) {
                bodies.emplace_back(boat->body.getWorldTransform(), boat->body.getLinearVelocity(),
                                    boat->body.getAngularVelocity());
            }
            fleet.playTo(146);
            const std::vector<std::byte> end = fleet.pool.environment.saveState();

            MachineFleet loaded(*machine);
            for (MachineFleet* again : {&fleet, &loaded}) {
                again->frame = saveAt;
                again->putChildren();
                for (std::size_t i = 0; i < bodies.size(); ++i) {
                    btRigidBody& body = again->boats[i]->body;
                    body.setLinearVelocity(std::get<1>(bodies[i]));
                    body.setAngularVelocity(std::get<2>(bodies[i]));
                    body.setCenterOfMassTransform(std::get<0>(bodies[i]));
                }
                ASSERT_TRUE(again->pool.environment.restoreState(saved));
                EXPECT_TRUE(again->pool.environment.saveState() == saved);
                again->playTo(146);
                EXPECT_TRUE(again->pool.environment.saveState() == end);
            }
        }
    }
}

TEST(MovingChildren, GiveTheSameBitsOnAnyThreads) {
    const auto play = [](const ParallelFor& parallelFor) {
        MachineFleet fleet(keelBoat);
        fleet.pool.environment.setParallelFor(parallelFor);
        for (int i = 2; i < 300; ++i)
            fleet.pool.addFloating(fleet.shape, Density{500}, at(0, 0, 30 * i));
        fleet.playTo(16);
        return fleet.pool.environment.saveState();
    };
    const auto onThreads = [](int count, const auto& task) {
        std::vector<std::thread> threads;
        for (int i = count; i-- > 0;) threads.emplace_back([&task, i] { task(i); });
        for (std::thread& thread : threads) thread.join();
    };
    EXPECT_TRUE(play({}) == play(onThreads));
}

}  // namespace
}  // namespace bt_fluid::testing
