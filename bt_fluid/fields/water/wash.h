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
    btVector3 aft;     ///< The jet flows in this direction.
    btScalar radius;   ///< This is the disc's radius, m.
    btScalar inflow;   ///< The disc's speed through the water, m/s.
    btScalar induced;  ///< The disc adds this speed to the water that passes through it, m/s.

    /// Returns the distance from the hub beyond which the jet is negligible, m.
    btScalar reach() const { return 24 * radius; }
    /// Returns the mean velocity that the jet adds to the flow over one strip of a fin.
    btVector3 over(const btVector3& point, btScalar width, btScalar chord) const;
};

/// The interface through which a propeller reports its jet.
class WashSource {
public:
    virtual ~WashSource() = default;
    /// Called in each substep, before any body is prepared.
    virtual std::optional<Wash> computeWash(const Substep& substep) = 0;

private:
    friend class Washes;
    std::size_t index_ = 0;
};

/// Holds the jets of one world in one substep. They are found by position, so a jet acts on the
/// fins of any body.
class Washes {
public:
    void add(WashSource& source);
    void remove(WashSource& source);
    void gather(const Substep& substep);

    /// Calls `visit` with every wash that may reach into the sphere.
    template <class Visit>
    void forEachNear(const btVector3& center, btScalar radius, const Visit& visit) const {
        const btScalar place = sortKeyOf(center);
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

    /// Jets are sorted along an oblique line, so that a row of boats along any axis is spread out
    /// on it.
    static btScalar sortKeyOf(const btVector3& point) { return point.dot({0.64F, 0.6F, 0.48F}); }

    std::vector<WashSource*> sources_;
    std::vector<Wash> washes_;
    std::vector<Entry> order_;
    btScalar longest_ = 0;
};

}  // namespace bt_fluid::detail
