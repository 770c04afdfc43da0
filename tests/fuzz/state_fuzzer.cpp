// An input is a byte that picks a scene, and then a saved state without its checksum.

#include <deque>

#include "tests/fuzz/fuzzing.h"
#include "tests/support/saved_scene.h"

namespace bt_fluid::testing {
namespace {

constexpr std::size_t checksumSize = 8;

SavedScene& sceneNumbered(std::size_t number) {
    static std::deque<SavedScene> scenes;
    while (scenes.size() < SavedScene::castCount)
        scenes.emplace_back(SavedScene::Cast(scenes.size()));
    return scenes[number % scenes.size()];
}

}  // namespace

std::vector<std::string> seeds() {
    std::vector<std::string> all;
    for (std::size_t number = 0; number < SavedScene::castCount; ++number) {
        const Bytes& saved = sceneNumbered(number).saved();
        all.emplace_back(1, char(number))
            .append(reinterpret_cast<const char*>(saved.data()), saved.size() - checksumSize);
        const Bytes old = sceneNumbered(number).savedAsVersion1();
        all.emplace_back(1, char(number))
            .append(reinterpret_cast<const char*>(old.data()), old.size());
    }
    return all;
}

void tryInput(std::string_view input) {
    if (input.empty()) return;
    const auto* const bytes = reinterpret_cast<const std::byte*>(input.data());
    const std::string fault =
        sceneNumbered(std::size_t(bytes[0])).faultAfterRestoring({bytes + 1, bytes + input.size()});
    require(fault.empty(), fault);
}

}  // namespace bt_fluid::testing
