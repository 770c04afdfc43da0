#pragma once

#include <LinearMath/btTransform.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

class btCollisionObject;

namespace bt_fluid {
enum class Medium;
}

namespace bt_fluid::detail {

struct Substep;

/// The jet behind a propeller or a rotor, in world space.
struct Wash {
    Medium medium;
    const btCollisionObject* owner;  ///< This body carries the disc.
    btVector3 hub;
    btVector3 aft;     ///< The disc pushes the fluid in this direction.
    btScalar radius;   ///< This is the disc's radius, m.
    btScalar inflow;   ///< The disc's speed through the fluid along its axis, m/s.
    btScalar induced;  ///< The disc adds this speed to the fluid that passes through it, m/s.
    /// An edgewise flow carries the jet this far aside for each metre that it travels aft.
    btVector3 drift{0, 0, 0};
    btVector3 groundNormal{0, 0, 0};
    btScalar groundHeight = 0;  ///< The hub's distance from the ground, m.
    btScalar groundShare = 0;   ///< This share of the jet spreads out along the ground.

    /// Returns the distance from the hub beyond which the jet is negligible, m.
    btScalar reach() const { return 24 * radius; }
    Wash inFrameOf(const btTransform& pose) const;
    /// Returns the mean velocity that the jet adds to the flow over one strip of a wing or fin.
    btVector3 overStrip(const btVector3& point, btScalar width, btScalar chord) const;
    /// Returns the same for a compact body.
    btVector3 overBody(const btVector3& center, btScalar diameter) const;
};

/// The interface through which a propeller or a rotor reports its jet.
class WashSource {
public:
    virtual ~WashSource() = default;
    /// Called in each substep, before any body is prepared.
    virtual std::optional<Wash> computeWash(const Substep& substep) = 0;

    /// Returns true if computeWash will not call the game's code or change what others share.
    virtual bool washesOnAnyThread(const Substep& /*substep*/) const { return false; }

private:
    friend class Washes;
    std::size_t index_ = 0;
    bool isComputed_ = false;
    std::optional<Wash> wash_;
};

/// Holds the jets of one world in one substep. They are found by position, so a jet acts on any
/// body.
class Washes {
public:
    void add(WashSource& source);
    void remove(WashSource& source);
    std::size_t sourceCount() const { return sources_.size(); }
    /// Computes those of up to `count` jets that any thread may. gather() computes the rest.
    void computeOnAnyThread(std::size_t first, std::size_t count, const Substep& substep);
    void gather(const Substep& substep);

    /// Calls `visit` with every wash in that medium that may reach into the sphere.
    template <class Visit>
    void forEachNear(const btVector3& center, btScalar radius, Medium medium,
                     const Visit& visit) const {
        const btScalar place = sortKeyOf(center);
        auto entry = std::partition_point(order_.begin(), order_.end(), [&](const Entry& e) {
            return e.place < place - radius - longest_;
        });
        for (; entry != order_.end() && entry->place <= place + radius + longest_; ++entry) {
            const Wash& wash = washes_[entry->wash];
            const btScalar apart = radius + wash.reach();
            if (wash.medium == medium && wash.hub.distance2(center) < apart * apart) visit(wash);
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
