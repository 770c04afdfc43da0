#pragma once

#include <cstdint>
#include <functional>
#include <limits>

#include "bt_fluid/fields/water/probes.h"
#include "bt_fluid/water.h"

namespace bt_fluid::detail {

class Archive;

/// One term of a water's surface and flow, which is added to the water's level and current.
///
/// To add a kind, derive a final class from this one and list it in WaterBody::Components. Each
/// call receives the water, which has the settings, and whose waters() has the time and gravity.
/// The const methods may run on many threads at once. They and advance() must not allocate.
class WaterComponent {
public:
    struct Bounds {
        double lowest = 0, highest = 0;  ///< The height that it adds is always in this range, m.
        /// A hull samples the water eight times along this length, m.
        double wavelength = std::numeric_limits<double>::infinity();
        bool steady = true;  ///< It does not change with time, so a body at rest may sleep in it.
        std::uint64_t hash = 0;  ///< Components with equal hashes have the same surface and flow.
    };
    using SettingsTest = std::function<bool(const WaterSettings&)>;

    /// Returns false if the component adds nothing. It is then not sampled.
    virtual bool active() const = 0;
    virtual Bounds bounds(const WaterBody& water) const = 0;
    /// Adds its depth, head, velocity and acceleration, as WaterBody::probe describes.
    virtual void addFlow(const WaterBody& water, const btVector3& origin, Probes& probes) const = 0;
    /// Adds its height over each point, and its slope if the samples ask for slopes.
    virtual void addSurface(const WaterBody& water, const btVector3* points,
                            SurfaceSamples& samples) const = 0;

    /// Recomputes all that it derives from the settings and from gravity.
    virtual void rebuild(const WaterBody& /*water*/) {}
    /// Called after the game has replaced the settings.
    virtual void configure(const WaterBody& water) { rebuild(water); }

    /// While this returns true, advance() is called whenever the time changes. It may only become
    /// true in a call that changes the settings, or in a load.
    virtual bool needsAdvance() const { return false; }
    /// Returns true if bounds() has changed, which also activates the bodies in the water.
    virtual bool advance(const WaterBody& /*water*/) { return false; }

    /// Saves or restores its state and its fields of `settings`, which is a copy. `areValid` tests
    /// settings under the saved gravity. A load is followed by rebuild().
    virtual void serialize(Archive& /*archive*/, const WaterBody& /*water*/,
                           WaterSettings& /*settings*/, const SettingsTest& /*areValid*/) {}

protected:
    ~WaterComponent() = default;
};

}  // namespace bt_fluid::detail
