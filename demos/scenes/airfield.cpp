#include "demos/scenes/airfield.h"

#include <BulletCollision/CollisionShapes/btStaticPlaneShape.h>

#include "demos/scenes/props.h"

namespace bt_fluid::demos {

namespace {

constexpr Paint untinted{rgb(0xffffff)};

SharedMesh tree(const std::vector<ProfilePoint>& crown, const Color& leaves) {
    return merged({{meshOf(revolve({{0.35F, 0}, {0.25F, 4}}, 5)), {rgb(0x5a4030)}},
                   {meshOf(revolve(crown, 7), btRadians(70)), {leaves}}});
}

Parts hangar(btScalar x, const Color& color) {
    return {cylinder(9, 24, {color, Finish::Metal}, at(x, -1.5F, -62, {1, 0, 0}, 90)),
            box({11, 4.6F, 0.2F}, {rgb(0x33373c)}, at(x, 2.3F, -50))};
}

}  // namespace

void addCountryside(Scene& scene, btScalar clearing) {
    // Wheels need a plane: a ray finds the top of a vast box only roughly.
    addGround(scene, -0.06F, {rgb(0x6a9440), Finish::Grass});
    scene.addBody("Fields", scene.keep<btStaticPlaneShape>(btVector3(0, 1, 0), 0), 0, at(0, 0, 0),
                  Parts{});

    const SharedMesh kinds[] = {
        tree({{0, 2}, {3, 2.2F}, {1.4F, 7}, {2, 7}, {0, 13}}, rgb(0x24502c)),
        tree({{0, 2.5F}, {3.2F, 3.6F}, {4.2F, 6}, {3, 8.8F}, {0, 10}}, rgb(0x3f7030))};
    Object woods{"Woods"};
    for (int wood = 0; wood < 150; ++wood) {
        const btScalar near = wood < 40 ? 0.25F : 1;
        const btVector3 center(2200 * near * scatter(wood) + 200, 0,
                               1600 * near * scatter(wood + 500));
        for (int i = 0; i < 14; ++i) {
            const int seed = 1000 + 50 * wood + i;
            const btVector3 spot = center + btVector3(scatter(seed), 0, scatter(-seed)) * 32;
            if (btFabs(spot.z()) < clearing) continue;
            const btScalar size = 1.1F + 0.3F * scatter(seed + 20);
            woods.parts.push_back({kinds[(wood + i / 11) % 2],
                                   untinted,
                                   at(spot.x(), 0, spot.z()),
                                   {size, size, size}});
        }
    }
    scene.add(std::move(woods));
}

void addAirfield(Scene& scene) {
    addCountryside(scene, 90);
    constexpr Paint asphalt{rgb(0x46484c), Finish::Stone};
    constexpr Paint marking{rgb(0xeeeeea)};
    Object field{"Airfield"};
    const auto lay = [&](btScalar x, btScalar z, btScalar length, btScalar width, btScalar top,
                         const Paint& paint) {
        field.parts.push_back(box({length, 0.2F, width}, paint, at(x, top - 0.1F, z)));
    };
    lay(430, 0, 940, 24, 0, asphalt);
    lay(150, -36, 110, 28, 0, asphalt);
    lay(110, -17, 12, 10, 0, asphalt);
    for (int i = 0; i < 22; ++i) lay(btScalar(20 + 39 * i), 0, 20, 0.5F, 0.015F, marking);
    for (const btScalar side : {btScalar(-1), btScalar(1)}) {
        lay(430, 11.3F * side, 936, 0.3F, 0.015F, marking);
        for (int i = 0; i < 4; ++i) {
            for (const btScalar x : {btScalar(-24), btScalar(884)}) {
                lay(x, (2 + 2.5F * btScalar(i)) * side, 22, 1.3F, 0.015F, marking);
            }
        }
    }
    for (const Parts& shed :
         {hangar(125, rgb(0xb9c0c6)), hangar(150, rgb(0xa5483a)), hangar(175, rgb(0xb9c0c6))}) {
        field.parts.insert(field.parts.end(), shed.begin(), shed.end());
    }
    field.parts.push_back(box({5, 11, 5}, marking, at(215, 5.5F, -48)));
    field.parts.push_back(cylinder(3.8F, 2.4F, gloss(0x1d3a50), at(215, 12.2F, -48)));
    field.parts.push_back(cone(4.8F, 1.4F, {rgb(0xa5483a)}, at(215, 14.1F, -48)));
    scene.add(std::move(field));
}

void addCloud(Scene& scene, const btVector3& base, btScalar radius, int seed) {
    static const SharedMesh puff = meshOf(revolve({{0, -0.25F},
                                                   {0.7F, -0.22F},
                                                   {0.95F, -0.05F},
                                                   {1, 0.2F},
                                                   {0.87F, 0.55F},
                                                   {0.55F, 0.85F},
                                                   {0, 1}},
                                                  14),
                                          2);
    Object cloud{"Cloud"};
    for (int i = 0; i < 16; ++i) {
        const btVector3 offset(scatter(100 * seed + i), 0, 0.7F * scatter(-100 * seed - i));
        const btScalar size = radius * (0.55F - 0.25F * offset.length());
        const btVector3 spot = base + offset * (0.8F * radius);
        cloud.parts.push_back(
            {puff, untinted, at(spot.x(), spot.y() + size / 4, spot.z()), {size, size, size}});
    }
    scene.add(std::move(cloud));
}

}  // namespace bt_fluid::demos
