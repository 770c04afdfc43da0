#include "bt_fluid/stability.h"
#include "demos/scenes/angles.h"
#include "demos/scenes/catalog.h"
#include "demos/scenes/hull_form.h"
#include "demos/scenes/obj_file.h"
#include "demos/scenes/props.h"

namespace bt_fluid::demos {

namespace {

constexpr btScalar waterDensity = 1000;

/// Wigley's parabolic hull, 12 m long, with its waterline at height 0 and no deck.
Triangles sampleHull() {
    constexpr int stations = 20;
    constexpr int levels = 10;
    std::vector<std::vector<btVector3>> sections;
    for (int station = -stations; station <= stations; ++station) {
        const btScalar along = btScalar(station) / stations;
        const btScalar halfBeam = 1.6F * (1 - along * along);
        auto& section = sections.emplace_back(1, btVector3(6 * along, 0.8F, -halfBeam));
        for (int level = -levels; level <= levels; ++level) {
            const btScalar down = 1 - btFabs(btScalar(level)) / levels;
            section.emplace_back(6 * along, -down,
                                 btScalar(level < 0 ? -1 : 1) * halfBeam * (1 - down * down));
        }
        section.emplace_back(6 * along, 0.8F, halfBeam);
    }
    return loft(sections);
}

template <class T>
T valueOf(Result<T> result, const std::string& context = {}) {
    if (!result) throw BadInput(context + result.error());
    return *std::move(result);
}

class Hull : public Scene {
public:
    explicit Hull(const Values& values) : Scene(values) {
        const std::optional<std::string> path = settings().text("hull");
        name_ = path ? std::filesystem::path(*path).filename().string() : "Wigley's hull";
        const Triangles triangles = uprightInMetres(path ? valueOf(readObj(*path)) : sampleHull());
        btCollisionShape& shape = meshShape(*this, triangles);
        const std::string context = "Cannot float " + name_ + ": ";
        const Triangles surface = valueOf(closedSurfaceOf(shape), context);
        const Bounds bounds = boundsOf(surface);
        size_ = bounds.size();

        const btScalar mass = chooseMass(surface, bounds);
        MassProperties properties = valueOf(massPropertiesForMass(shape, mass), context);
        const btScalar keel = bounds.low.y();
        properties.centerOfMass.setY(keel + chooseCenterHeight(properties.centerOfMass.y() - keel));
        const btScalar waterline = waterlineFor(surface, mass / waterDensity);

        // It falls a little way, heeled, to show that it comes back.
        const btVector3 along = lengthAxis();
        const btTransform pose =
            at(0, size_.y() / 4, 0, along, 6) *
            at(-properties.centerOfMass.x(), -waterline, -properties.centerOfMass.z());
        hull_ = &addCentered("Hull", shape, properties, pose, paintedHull(surface, waterline));
        makeFloat(*hull_);
        stability_ =
            valueOf(stabilityOf(shape, properties, {{0, 1, 0}, along, waterDensity}), context);

        const btScalar reach = size_.length();
        DrawnWater look;
        look.clarity = 0.7F * reach;
        addWater({waterDensity}, look);
        addSeaBed(*this, size_.y() + reach / 4);
        // The near end looks the larger, and the read-outs stand on its side.
        view_ = {along * (0.13F * reach), 1.2F * reach, btRadians(along.x() == 1 ? 42 : -48),
                 btRadians(16)};
    }

    void present(Overlay& overlay) const override {
        const BuoyancyAction& buoyancy = *hull_->buoyancy;
        const btScalar mass = hull_->body->getMass();
        const btVector3 along = lengthAxis();
        const btVector3 across = along.cross({0, 1, 0});
        const btTransform bowFirst =
            hull_->pose() * btTransform(btMatrix3x3(along, {0, 1, 0}, across).transpose());
        overlay.readout("Hull", name_);
        overlay.readout("Up axis", upAxis_);
        overlay.readout("Size", significant(size_.dot(along), 3) + " × " +
                                    significant(btFabs(size_.dot(across)), 3) + " × " +
                                    significant(size_.y(), 3, "m"));
        overlay.readout("Whole volume", significant(buoyancy.volume(), 5, "m³"));
        overlay.readout(
            "Mass", mass < 1e4F ? significant(mass, 5, "kg") : significant(mass / 1000, 5, "t"));
        overlay.readout("Centre of mass", significant(centerHeight_, 3, "m over the keel"));
        overlay.readout("Displacement", significant(buoyancy.submergedVolume(), 5, "m³"));
        overlay.readout("Archimedes", mass / waterDensity < buoyancy.volume()
                                          ? significant(mass / waterDensity, 5, "m³")
                                          : "it sinks");
        overlay.readout("Draft", significant(buoyancy.draft(), 4, "m"));
        const btScalar heel = heelOf(bowFirst);
        overlay.readout("Heel", fixed(btDegrees(heel), 1, "°"));
        overlay.readout("Trim", fixed(btDegrees(trimOf(bowFirst)), 1, "°"));
        presentStability(overlay, heel);
        overlay.readout("Instruction set", std::string(instructionSet()));
    }

private:
    void presentStability(Overlay& overlay, btScalar heel) const {
        const auto degrees = [](btScalar angle) { return fixed(btDegrees(btFabs(angle)), 0, "°"); };
        const btScalar rest = btFabs(stability_.restingHeel);
        overlay.readout("GM in roll, pitch",
                        significant(stability_.metacentricHeight, 3) + ", " +
                            significant(stability_.longitudinalMetacentricHeight, 3, "m"));
        overlay.readout("Let go upright, it", rest < btRadians(0.5F) ? "stays so"
                                              : rest < SIMD_HALF_PI  ? "lists " + degrees(rest)
                                                                     : "capsizes");
        if (rest < SIMD_HALF_PI) {
            overlay.readout("Greatest arm", significant(stability_.greatestArm, 3, "m at ") +
                                                degrees(stability_.heelAtGreatestArm));
            overlay.readout("Comes back from", degrees(stability_.vanishingHeel));
        }

        // The side that it is weaker on, or lists to.
        const btScalar side =
            (rest > 0 ? stability_.restingHeel : stability_.vanishingHeel) < 0 ? -1 : 1;
        Plot plot{"Righting arm, m, against heel", "°", {{}}, btDegrees(btFabs(heel))};
        for (const RightingArm& point : stability_.curve) {
            if (side * point.heel < 0) continue;
            plot.curves.front().points.push_back(
                {std::round(btDegrees(side * point.heel)), side * point.arm});
        }
        overlay.plots.push_back(std::move(plot));
    }

    btVector3 lengthAxis() const {
        return size_.x() >= size_.z() ? btVector3(1, 0, 0) : btVector3(0, 0, 1);
    }

    Triangles uprightInMetres(Triangles triangles) {
        const std::vector<std::string> names{"Guess", "X", "Y", "Z", "-X", "-Y", "-Z"};
        const std::size_t chosen = settings().choice("Up", names);
        const std::size_t axis =
            chosen == 0 ? 1 + static_cast<std::size_t>(guessUpAxis(triangles)) : chosen;
        upAxis_ = names[axis] + (chosen == 0 ? ", a guess" : "");

        const btScalar scale = settings().number("scale").value_or(1);
        if (scale <= 0) throw BadInput("scale is " + general(scale) + "; it must be above 0");
        const btVector3 size = scale * boundsOf(triangles).size();
        const btScalar length = size[size.maxAxis()];
        if (!(length >= 0.005F && length <= 2000)) {
            throw BadInput(name_ + " is " + general(length, "m") +
                           " long; it must be from 0.005 to 2000 m. Give its unit, 0.001 for "
                           "millimetres, with --scale or with scale= in a page's address");
        }

        // Rows of whole numbers turn it without rounding, so a flat deck stays flat.
        const btMatrix3x3& unit = btMatrix3x3::getIdentity();
        const int index = static_cast<int>(axis - 1) % 3;
        btMatrix3x3 turn;
        turn[0] = unit[index == 0 ? 1 : 0];
        turn[1] = axis > 3 ? -unit[index] : unit[index];
        turn[2] = turn[0].cross(turn[1]);
        return transformed(std::move(triangles), turn * scale);
    }

    btScalar chooseMass(const Triangles& surface, const Bounds& bounds) {
        // Ships are drawn with their waterline at height 0, unless that is their keel or their top.
        const btScalar whole = waterDensity * volumeBelow(surface, bounds.high.y() + size_.y());
        const btScalar designed = waterDensity * volumeBelow(surface, 0);
        const btScalar usual =
            designed > whole / 10 && designed < whole * 0.8F ? designed : whole / 2;
        const btScalar mass = settings().number("mass").value_or(usual);
        const btScalar least = whole / waterDensity / 10;
        const btScalar most = whole * 25;
        if (mass < least || mass > most) {
            throw BadInput("mass is " + general(mass) + "; for this hull it must be from " +
                           significant(least, 2) + " to " + significant(most, 2, "kg") +
                           ", and it sinks above " + significant(whole, 3, "kg"));
        }
        return settings().slider(
            {"Mass", mass, btMin(mass, whole / 50), btMax(mass, whole * 1.1F), "kg"});
    }

    btScalar chooseCenterHeight(btScalar centerOfVolumeHeight) {
        // Ballasted, as ships are, so that a hull with a tall superstructure stays upright too.
        const btScalar height = settings().number("com-height").value_or(centerOfVolumeHeight / 2);
        if (btFabs(height) > size_.length()) {
            throw BadInput("com-height is " + general(height) +
                           "; for this hull it must be within " +
                           significant(size_.length(), 3, "m") + " of the keel");
        }
        centerHeight_ = settings().slider(
            {"CoM height", height, btMin(height, btScalar(0)), btMax(height, size_.y()), "m"});
        return centerHeight_;
    }

    std::string name_;
    std::string upAxis_;
    btVector3 size_{0, 0, 0};
    btScalar centerHeight_ = 0;
    StabilityReport stability_;
    Object* hull_ = nullptr;
};

}  // namespace

SceneEntry hullScene() {
    return {"hull",
            "A ship's hull finds its draft. To float your own, drop an OBJ file here.",
            construct<Hull>,
            {},
            {{"hull", "FILE.obj", "Float this mesh"},
             {"up", "AXIS", "Its up axis: x, y, z, -x, -y or -z. By default it is guessed"},
             {"mass", "KG", "By default it floats at its height 0, or else half under"},
             {"com-height", "M", "Height of its centre of mass above its lowest point"},
             {"scale", "M", "Metres to one unit of the file: 0.001 for millimetres"}}};
}

}  // namespace bt_fluid::demos
