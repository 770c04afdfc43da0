#pragma once

#include <array>

#include "bt_fluid/step/solver_mass.h"

namespace bt_fluid::detail {

class Archive;

/// Joins a body in a fluid to Bullet's contacts and joints.
///
/// The body with its fluid has a mass that is a matrix, and Bullet's solver takes one number. So
/// the force of the constraints is estimated and goes into the fluid's step as a known load; the
/// solver is lent as much mass as that load needs to meet; and what the estimate missed is shared
/// with the fluid after the substep.
class ConstraintLoad {
public:
    bool isActive() const { return active_; }
    const Vec6& estimate() const { return estimate_; }
    void clear();

    /// `mobility` is the change of velocity for an impulse, with the fluid.
    void setMobility(const Sym6& mobility) { mobility_ = mobility; }
    /// Another body is about to strike this one, with at most this impulse.
    void expectBlow(const Vec3& impulse, float timeStep);
    bool expectsBlow() const { return expectsBlow_; }

    /// What to show the solver in place of the body's own mass.
    SolverMass massToLend(const SolverMass& own, float gravity);

    /// Takes the change of velocity that the solver made beyond the estimate's, with the mass that
    /// it was shown, and gives the change that the body makes in its fluid.
    Vec6 share(const Vec6& surprise, const SolverMass& shown, float timeStep, float ownWeight);
    /// A joint's load turns with the body, and an estimate that trailed it would drive the body
    /// round the joint. The ground's under a rolling body does not turn. So the estimate follows
    /// the substep's `turn` only as far as what it `missed` bears that out.
    void followTurn(const Vec3& turn, const Vec6& missed);
    void carry(Archive& archive);

private:
    /// A direction in which the solver was shown more mass than there is.
    struct Overlent {
        Vec3 direction;
        float excessMobility;
    };

    void update(Vec6 step, const SolverMass& shown, float ownWeight);

    bool active_ = false;
    bool expectsBlow_ = false;
    Vec6 estimate_{};
    Sym6 mobility_{};
    Vec3 recent_{};  ///< The force of the last few substeps, blows included.
    Vec3 blow_{};
    std::array<Overlent, 2> overlent_{};
};

}  // namespace bt_fluid::detail
