#include "tests/benchmarks/fleet.h"
#include "tests/benchmarks/timed_world.h"

namespace bt_fluid::benchmarks {
namespace {

/// Tumbling boxes that touch nothing, so that Bullet's own step is at its cheapest.
template <class Kind, class Settings>
bool addActionRow(const std::string& name, const Settings& settings) {
    return addRow("rotation/" + name, [settings](benchmark::State& state) {
        TimedWorld timed;
        const testing::Shape shape = testing::box(1.4, 0.8, 1);
        std::vector<Kind> actions;
        for (const Launch& launch : fleet(Immersion::Dry)) {
            const auto& [x, y, z, w] = launch.rotation;
            const auto& [east, up, south] = launch.position;
            btRigidBody& body =
                timed.addBody(shape, testing::Kilograms{500},
                              btTransform(btQuaternion(x, y, z, w), {east, up, south}));
            body.setAngularVelocity({3, 3, 3});
            actions.emplace_back(timed.environment, body, settings);
        }
        timed.measure(state);
    });
}

[[maybe_unused]] const bool addedRotation =
    addActionRow<SpinAction>("spin", SpinSettings{}) &&
    addActionRow<SpinAction>("spin, drag and cap", SpinSettings{1, 4}) &&
    addActionRow<SelfRightingAction>("self-righting", SelfRightingSettings{50, {0, -0.5F, 0}});

}  // namespace
}  // namespace bt_fluid::benchmarks
