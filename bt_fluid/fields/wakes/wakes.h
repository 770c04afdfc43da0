#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "bt_fluid/fields/water/level_frame.h"
#include "bt_fluid/wakes.h"

namespace bt_fluid::detail {

class Archive;
class WakePatch;
class WaterBody;
struct Hull;
struct SurfaceSamples;
struct WakeSource;

/// The wakes of one water: its patches, and which sources get them.
///
/// They are not among the water's components, because each body feels them differently: it leaves
/// out its own. See local_wake.h.
class Wakes {
public:
    /// One substep of a hull that makes waves, or that may want to.
    struct Offer {
        const WakeSource& source;
        const Hull& hull;
        float cell;      ///< The size of cell that suits it, m.
        float strength;  ///< About the power of its waves, W.
        bool wantsPatch;
    };

    explicit Wakes(const WaterBody& water);
    ~Wakes();
    Wakes(const Wakes&) = delete;
    Wakes& operator=(const Wakes&) = delete;

    /// Allocates all the memory that the wakes need. Another resolution removes the waves, and
    /// fewer patches remove the weakest.
    void configure(const std::optional<WakeSettings>& settings);
    bool enabled() const { return !patches_.empty(); }
    /// Returns the patches that are not free.
    const std::vector<WakePatch*>& active() const { return active_; }
    /// No wake raises or lowers the surface by more than this, m.
    float reach() const { return reach_; }
    /// Returns false if no patch comes within `radius` of a point.
    bool mayReach(const btVector3& point, btScalar radius) const;
    /// A source must be stronger than this to get a patch, W.
    float leastStrength() const { return leastStrength_; }

    // These are for the stepping thread.
    /// Takes the hull's WakeOwner, and returns the one that it has from now on.
    std::uint64_t take(std::uint64_t owner, const Offer& offer);
    /// Returns false if stronger sources have all the patches.
    bool disturb(const Disturbance& disturbance);
    /// Charges a patch with the energy that a body has taken from its waves.
    void charge(std::size_t patch, float energy);
    /// Call this after the active patches have advanced.
    void update();
    void shiftOrigin(const btVector3& origin);
    /// `settings` is a copy, which it fills.
    void serialize(Archive& archive, std::optional<WakeSettings>& settings);

    /// Returns the number by which charge() knows an active patch.
    std::size_t numberOf(const WakePatch& patch) const;

    // These add the wakes to the results of a query.
    void addSurface(const btVector3* points, SurfaceSamples& samples) const;
    btVector3 velocityAt(const btVector3& point, btScalar depth) const;
    btScalar foamAt(const btVector3& point) const;

private:
    /// Returns a patch for a new source, or null.
    WakePatch* grant(float strength);
    WakePatch* weakestHeld() const;

    const WaterBody& water_;
    std::optional<WakeSettings> settings_;
    std::vector<std::unique_ptr<WakePatch>> patches_;
    std::vector<WakePatch*> active_;
    MapPoint lowest_, highest_;  ///< The corners of a rectangle round the active patches.
    float reach_ = 0;
    float leastStrength_ = 0;
    std::uint32_t ownerCount_ = 0;
};

}  // namespace bt_fluid::detail
