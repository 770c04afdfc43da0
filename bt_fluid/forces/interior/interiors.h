#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "bt_fluid/fields/water/water_query.h"
#include "bt_fluid/forces/interior/carried_water.h"
#include "bt_fluid/geometry/box_tree.h"
#include "bt_fluid/solver/force_model.h"

namespace bt_fluid::detail {

class Interiors;

/// What there is at a point inside a hull, in place of the world's waters.
struct Aboard {
    /// The water of the compartment there, whose surface may be below the point. It is null if the
    /// compartment is dry.
    const CarriedWater* water = nullptr;
    /// True if the compartment is full and the sea covers its rim, so that it is part of the sea.
    bool awash = false;
};

/// A space in a body that the world's waters do not reach: a hull's inside, or some compartments.
/// It is listed from its construction to its destruction, which only the stepping thread may do.
class HullInterior {
public:
    virtual ~HullInterior();
    HullInterior(const HullInterior&) = delete;
    HullInterior& operator=(const HullInterior&) = delete;

    /// The point is in the body's frame. Returns no value if it is outside.
    virtual std::optional<Aboard> contentsAt(const Point& point) const = 0;
    virtual std::size_t waterCount() const { return 0; }
    /// Returns null if that compartment is dry.
    virtual const CarriedWater* carriedWater(std::size_t /*index*/) const { return nullptr; }

    /// Called before any body is gathered.
    virtual void beginSubstep(const Substep& /*substep*/) {}
    /// Called after all bodies are finished.
    virtual void endSubstep() {}
    /// Brings its carried waters up to date with the body's pose.
    virtual void publish() {}

protected:
    /// The space exists while `owner` is enabled.
    HullInterior(StepContext& context, DrivenBody& driven, const ForceModel& owner);

    /// Gives the space's bounds in the body's frame, and its volume.
    void setExtent(const Bounds& bounds, double volume);
    /// Call this before destroying any CarriedWater.
    void forgetWaters();
    /// Returns null once the environment is gone.
    StepContext* context() const { return context_; }
    /// It may be called only while there is a context.
    DrivenBody& driven() const { return *driven_; }

private:
    friend class Interiors;

    bool exists() const;
    btVector3 worldCenter() const;

    StepContext* context_;
    DrivenBody* driven_;
    const ForceModel* owner_;
    btVector3 center_{0, 0, 0};
    btScalar radius_ = 0;
    double volume_ = 0;
    std::size_t index_ = 0;
    btDbvtNode* leaf_ = nullptr;  ///< It is null until the space has an extent.
    bool existed_ = false;        ///< At the start of the last substep.
};

/// The insides of all hulls in one world. It answers "is this point aboard" for the whole library.
class Interiors {
public:
    Interiors() = default;
    ~Interiors();
    Interiors(const Interiors&) = delete;
    Interiors& operator=(const Interiors&) = delete;

    bool empty() const { return all_.empty(); }
    /// This changes whenever a pointer to a CarriedWater may have become invalid.
    std::uint64_t revision() const { return revision_; }

    void beginSubstep(const Substep& substep, const LevelFrame& levelFrame);
    void endSubstep();
    void publish();

    /// A body that asks where it is. It is never inside itself, nor in a space of less volume.
    struct Guest {
        const Body* body = nullptr;
        double volume = 0;
    };

    // These four are for the stages before Bullet's substep, on any thread.

    /// Returns false for most bodies whose origin is far from all hulls, at almost no cost.
    bool mayHold(const btVector3& origin) const {
        return (cells_[cellOf(origin.dot(north_))] >> cellOf(origin.dot(east_)) & 1U) != 0;
    }
    /// Returns false only if no space that could hold the guest meets a sphere.
    bool anyNear(const Guest& guest, const btVector3& center, btScalar radius) const;
    std::optional<Aboard> find(const Guest& guest, const btVector3& point) const;
    /// If `place` is aboard, replaces samples of the world's waters by those of the water there.
    bool replaceSamples(const Guest& guest, const btVector3& place, const btVector3* points,
                        WaterSample* samples, std::size_t count) const;

    // These use the bodies' present poses, and are for the game's queries.

    std::optional<Aboard> findNow(const Guest& guest, const btVector3& point) const;
    template <class Visit>
    void forEachWater(const Visit& visit) const {
        for (const HullInterior* interior : all_) {
            for (std::size_t i = 0; interior->exists() && i < interior->waterCount(); ++i) {
                if (const CarriedWater* water = interior->carriedWater(i)) visit(*water);
            }
        }
    }
    /// Returns null if that water is gone.
    Water* withSerial(std::uint64_t serial) const;

private:
    friend class HullInterior;
    class Search;

    static constexpr int cellCount = 64;
    static unsigned cellOf(btScalar place) {
        return static_cast<unsigned>(std::lrint(place)) % cellCount;
    }
    static bool fits(const Guest& guest, const HullInterior& interior);
    void markCells(const btVector3& center, btScalar radius);

    /// A grid on the level plane that wraps round, with a bit set where there is a hull.
    std::array<std::uint64_t, cellCount> cells_{};
    btVector3 east_{0, 0, 0}, north_{0, 0, 0};  ///< Their length is one over a cell's size.
    std::vector<HullInterior*> all_;
    btDbvt tree_;
    std::uint64_t revision_ = 0;
};

}  // namespace bt_fluid::detail
