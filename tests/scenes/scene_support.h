#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <filesystem>
#include <fstream>

#include "demos/scenes/angles.h"
#include "demos/scenes/catalog.h"

namespace bt_fluid::demos {

/// A scene that is expected to open. If it does not, the test fails with the reason.
inline std::unique_ptr<Scene> open(const std::string& name, const Values& values = {}) {
    auto scene = makeScene(name, values);
    if (!scene) throw BadInput(scene.error());
    return std::move(*scene);
}

inline std::string refusalOf(const std::string& name, const Values& values) {
    return makeScene(name, values).error();
}

inline constexpr btScalar fineStep = btScalar(1) / 60;
inline constexpr btScalar coarseStep = btScalar(1) / 30;

/// The number that a read-out starts with, or NaN where the scene shows none of that label.
inline double readoutOf(const Scene& scene, const std::string& label) {
    Overlay overlay;
    scene.present(overlay);
    for (const auto& row : overlay.readouts) {
        if (row[0] == label) return std::stod(row[1]);
    }
    return NAN;
}

inline btScalar degreesOfTilt(const Object& object) {
    return btDegrees(tiltOf(object.pose()));
}

/// A file of the running test's own, removed afterwards.
struct ScratchFile {
    explicit ScratchFile(const std::string& contents) {
        std::ofstream(path, std::ios::binary) << contents;
    }
    ~ScratchFile() { std::filesystem::remove(path); }

    // The two precisions' tests may run side by side.
    std::string path = ::testing::TempDir() + "bt_fluid_" + std::to_string(sizeof(btScalar)) +
                       ::testing::UnitTest::GetInstance()->current_test_info()->name() + ".obj";
};

/// A barge 10 × 4 × 2 with z up and its keel at z = 0, in quads. The deck is the last line.
inline const std::string barge =
    "v 0 0 0\nv 10 0 0\nv 10 4 0\nv 0 4 0\nv 0 0 2\nv 10 0 2\nv 10 4 2\nv 0 4 2\n"
    "f 4 3 2 1\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\nf 5 6 7 8\n";

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

}  // namespace bt_fluid::demos
