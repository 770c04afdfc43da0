#include "demos/scenes/duck.h"

namespace bt_fluid::demos {

namespace {

SharedMesh skinOver(const std::vector<Oval>& sections) {
    return meshOf(skinThrough(sections, 3, 20), btRadians(80));
}

}  // namespace

Part duck() {
    const Paint yellow = gloss(0xffd21f);
    const Paint orange = gloss(0xff6a13);
    const SharedMesh body = skinOver({{-0.64F, 0.2F, 0, 0},
                                      {-0.6F, 0.12F, 0.09F, 0.08F},
                                      {-0.48F, -0.05F, 0.18F, 0.22F},
                                      {-0.28F, -0.15F, 0.24F, 0.36F},
                                      {0, -0.16F, 0.28F, 0.42F},
                                      {0.26F, -0.14F, 0.28F, 0.37F},
                                      {0.45F, -0.14F, 0.19F, 0.23F},
                                      {0.52F, -0.14F, 0, 0}});
    const SharedMesh wing = skinOver({{-0.3F, 0.09F, 0, 0},
                                      {-0.2F, 0.04F, 0.08F, 0.04F},
                                      {0, 0, 0.14F, 0.08F},
                                      {0.15F, 0, 0.1F, 0.06F},
                                      {0.2F, 0, 0, 0}});
    Parts parts{{body, yellow},
                sphere(0.25F, yellow, at(0.22F, 0.28F, 0)),
                ellipsoid({0.17F, 0.042F, 0.13F}, orange, at(0.47F, 0.245F, 0, {0, 0, 1}, 8)),
                ellipsoid({0.14F, 0.034F, 0.11F}, orange, at(0.45F, 0.19F, 0, {0, 0, 1}, -10))};
    for (const btScalar side : {-1.0F, 1.0F}) {
        parts.push_back(
            {wing, gloss(0xfcc010), at(-0.03F, -0.07F, side * 0.37F, {1, 0, 0}, side * -20)});
        parts.push_back(sphere(0.058F, gloss(0xffffff), at(0.355F, 0.365F, side * 0.135F)));
        parts.push_back(sphere(0.038F, gloss(0x101014), at(0.378F, 0.373F, side * 0.155F)));
    }
    return {merged(parts), gloss(0xffffff)};
}

}  // namespace bt_fluid::demos
