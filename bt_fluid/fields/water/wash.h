#pragma once

#include <LinearMath/btVector3.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

namespace bt_fluid::detail {

struct Substep;

/// The jet behind a propeller in water, in world space.
struct Wash {
    btVector3 hub;
    btVector3 aft;     ///< The way that it flows.
    btScalar radius;   ///< Of the disc, m.
    btScalar inflow;   ///< The disc's speed through the water, m/s.
    btScalar induced;  ///< What the disc has added to that where the water passes it, m/s.

    /// Further from the hub it is too weak to matter, m.
    btScalar reach() const { return 24 * radius; }
    /// The velocity that it adds to the flow over a piece of a fin, in the mean over the piece.
    btVector3 over(const btVector3& point, btScalar width, btScalar chord) const;
};

/// A propeller, as the fins behind it know it.
class WashSource {
public:
    virtual ~WashSource() = default;
    /// Before any body is prepared for the substep.
    virtual std::optional<Wash> computeWash(const Substep& substep) = 0;

private:
    friend class Washes;
    std::size_t index_ = 0;
};

/// The jets of one world in one substep. They are found by place, so a fin feels one whichever body
/// it is on.
class Washes {
public:
    void add(WashSource& source);
    void remove(WashSource& source);
    void gather(const Substep& substep);

    /// Calls `visit` with every wash that may reach into the sphere.
    template <class Visit>
    void forEachNear(const btVector3& center, btScalar radius, const Visit& visit) const {
        const btScalar place = placeOf(center);
        auto entry = std::partition_point(order_.begin(), order_.end(), [&](const Entry& e) {
            return e.place < place - radius - longest_;
        });
        for (; entry != order_.end() && entry->place <= place + radius + longest_; ++entry) {
            const Wash& wash = washes_[entry->wash];
            const btScalar apart = radius + wash.reach();
            if (wash.hub.distance2(center) < apart * apart) visit(wash);
        }
    }

private:
    struct Entry {
        btScalar place;
        std::size_t wash;
    };

    /// Along a slanting line, so that a row of boats along any axis is spread out on it.
    static btScalar placeOf(const btVector3& point) { return point.dot({0.64F, 0.6F, 0.48F}); }

    std::vector<WashSource*> sources_;
    std::vector<Wash> washes_;
    std::vector<Entry> order_;
    btScalar longest_ = 0;
};

}  // namespace bt_fluid::detail
