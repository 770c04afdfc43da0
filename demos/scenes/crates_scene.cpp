#include <BulletCollision/CollisionShapes/btBoxShape.h>

#include <algorithm>

#include "demos/scenes/catalog.h"
#include "demos/scenes/props.h"

namespace bt_fluid::demos {

namespace {

struct Material {
    std::string name;
    btScalar density;  ///< kg/m³, which is also a crate's mass.
    Part look;
};

std::vector<Material> materials() {
    return {{"Foam", 30, block(1, {rgb(0xf4f3ee), Finish::Foam})},
            {"Balsa", 100, woodenCrate(1, rgb(0xf0d9a8))},
            {"Light wood", 150, woodenCrate(1, rgb(0xdba862))},
            {"Cypress", 420, woodenCrate(1, rgb(0xa8673a))},
            {"Ice", 917, block(1, {rgb(0xbfe6f5), Finish::Ice})},
            {"Sodium", 968, block(1, {rgb(0xe2ddd0), Finish::Metal})},
            {"Iron", 7874, steelCrate(1, {rgb(0x55585e), Finish::Rust})}};
}

class Crates : public Scene {
public:
    explicit Crates(const Values& values) : Scene(values), water_(addWater()) {
        const std::vector<Material> all = materials();
        std::vector<std::string> names{"Mixed"};
        for (const Material& material : all) names.push_back(material.name);
        const std::size_t chosen = settings().choice("Material", names);
        const btScalar height = settings().slider({"Drop height", 12, 1, 40, "m"});
        addDensitySlider(*this, water_);
        addSeaBed(*this, 6);

        constexpr int side = 10;
        constexpr btScalar pitch = 1.1F;
        for (int i = 0; i < side * side; ++i) {
            const int row = i / side;
            const int column = i % side;
            const auto mixed = static_cast<std::size_t>(column + 3 * row) % all.size();
            // A slight tilt, or a cube would balance for ever in a pose that it cannot keep.
            drop(all[chosen == 0 ? mixed : chosen - 1],
                 at((btScalar(column) - 4.5F) * pitch, height, (btScalar(row) - 4.5F) * pitch,
                    {scatter(i), 0.1F, scatter(-i)}, 1));
        }
        drop({"Red crate", 500, steelCrate(1, gloss(0xd23a2a))}, at(0, 50, 0, {1, 0, 1}, 20));
        std::sort(batches_.begin(), batches_.end(),
                  [](const Batch& a, const Batch& b) { return a.density < b.density; });

        view_ = {{0, 0, 0}, 21, btRadians(40), btRadians(18)};
    }

    void present(Overlay& overlay) const override {
        overlay.table.push_back({"Material", "kg/m³", "Displaces, m³", "Archimedes"});
        const std::set<const btCollisionObject*> leaning = bodiesInContact(*this);
        for (const Batch& batch : batches_) {
            btScalar displaced = 0;
            int count = 0;
            for (const Object* crate : batch.crates) {
                if (leaning.count(crate->body) != 0) continue;
                displaced += crate->buoyancy->submergedVolume();
                ++count;
            }
            const btScalar archimedes =
                btMin(batch.density / water_.settings().density, btScalar(1));
            overlay.table.push_back({batch.name, fixed(batch.density, 0),
                                     count > 0 ? fixed(displaced / btScalar(count), 3) : "leaning",
                                     fixed(archimedes, 3)});
        }
        overlay.readout("Leaning on another, so not counted", std::to_string(leaning.size()));
    }

private:
    /// The crates of one material.
    struct Batch {
        std::string name;
        btScalar density;
        std::vector<const Object*> crates{};
    };

    void drop(const Material& material, const btTransform& pose) {
        Object& crate = addBody(material.name, cube_, material.density, pose, Parts{material.look});
        makeFloat(crate);
        auto batch = std::find_if(batches_.begin(), batches_.end(),
                                  [&](const Batch& each) { return each.name == material.name; });
        if (batch == batches_.end())
            batch = batches_.insert(batch, {material.name, material.density});
        batch->crates.push_back(&crate);
    }

    Water& water_;
    btBoxShape& cube_ = keep<btBoxShape>(btVector3(0.5F, 0.5F, 0.5F));
    std::vector<Batch> batches_;
};

}  // namespace

SceneEntry cratesScene() {
    return {"crates", "A hundred 1 m crates, from foam to iron, fall and find their waterlines.",
            construct<Crates>};
}

}  // namespace bt_fluid::demos
