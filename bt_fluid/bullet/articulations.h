#pragma once

#include <LinearMath/btAlignedObjectArray.h>

#include "bt_fluid/bullet/fluid_coupling.h"
#include "bt_fluid/core/matrix6.h"

class btMultiBody;

namespace bt_fluid::detail {

/// The mass matrices of multibodies together with the fluid on their links, in factorized form.
///
/// Bullet gives a link one mass and three moments of inertia, but a link in a fluid has a full
/// 6 × 6 matrix. So this class runs Featherstone's articulated-body algorithm again with those
/// matrices, for impulses, on the world's axes and about each link's centre of mass.
///
/// Generalized vectors are in Bullet's order: the base's angular and linear parts, then the joints.
class Articulations {
public:
    void clear();
    int size() const { return trees_.size(); }

    /// Adds a multibody that Bullet has already accelerated by its applied forces, and corrects its
    /// velocity for the fluid's reaction. Does nothing if it is known or has no link in a fluid.
    void add(btMultiBody& multiBody, CouplingSource& source);

    /// Returns the index that the calls below take, or −1 if the multibody was not added.
    int find(const btMultiBody* multiBody) const;
    /// Writes the change of generalized velocity that a generalized impulse causes.
    void evaluate(int index, const btScalar* impulse, btScalar* change);
    /// Adds the change of generalized velocity that the constraint solver has made.
    void addSolverChange(int index, const btScalar* change);
    /// Gives each link's coupling its result, and Bullet's joint feedback the fluid's reaction.
    void finish(btScalar timeStep);

private:
    static constexpr int mostJointDofs = 3;

    struct Link {
        int parent;  ///< An index into `links_`, or −1 for a base.
        int dofCount;
        int firstDof;   ///< In a generalized vector.
        btVector3 arm;  ///< From the parent's centre of mass.
        FluidCoupling* coupling;
        /// The articulated inertia. For a base it is then replaced by its inverse.
        Matrix6 inertia;
        /// The joint's motion for each degree of freedom: Featherstone's S.
        std::array<Vector6, mostJointDofs> axes;
        /// Featherstone's U = inertia · S, and the inverse of his D = SᵀU.
        std::array<Vector6, mostJointDofs> momenta;
        std::array<std::array<double, mostJointDofs>, mostJointDofs> jointMobility;
        Vector6 velocity;
        /// The impulse that makes the applied forces aim at the coupling's free velocity.
        Vector6 targetImpulse;

        // Working values of one solve.
        Vector6 impulse;
        Vector6 change;
        std::array<double, mostJointDofs> jointImpulse;
    };

    struct Tree {
        btMultiBody* multiBody;
        int first;  ///< The base's index in `links_`. The links follow it, parents first.
        int end;
    };

    bool readLinks(btMultiBody& multiBody, CouplingSource& source);
    void factorize(const Tree& tree);
    /// Applies a generalized impulse, which may be null, and the impulse that each link holds.
    void solve(const Tree& tree, const btScalar* impulse, btScalar* change);
    /// Sets each link's `change` to its velocity for a generalized velocity.
    void propagate(const Tree& tree, const btScalar* velocity);
    Vector6 fluidImpulseOn(const Link& link) const;

    btAlignedObjectArray<Tree> trees_;
    btAlignedObjectArray<Link> links_;
    btAlignedObjectArray<btMatrix3x3> bases_;
    btAlignedObjectArray<btScalar> correction_;
};

}  // namespace bt_fluid::detail
