#include "bt_fluid/bullet/articulations.h"

#include <BulletDynamics/Featherstone/btMultiBody.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>

#include <algorithm>

#include "bt_fluid/bullet/multibody_link.h"

namespace bt_fluid::detail {
namespace {

/// Returns the velocity of a rigid motion at the end of `arm`.
Vector6 velocityAt(const btVector3& arm, Vector6 v) {
    v[0] += v[4] * arm.z() - v[5] * arm.y();
    v[1] += v[5] * arm.x() - v[3] * arm.z();
    v[2] += v[3] * arm.y() - v[4] * arm.x();
    return v;
}

/// Returns an impulse that acts at the end of `arm`, with its moment about the start.
Vector6 impulseFrom(const btVector3& arm, Vector6 p) {
    p[3] += arm.y() * p[2] - arm.z() * p[1];
    p[4] += arm.z() * p[0] - arm.x() * p[2];
    p[5] += arm.x() * p[1] - arm.y() * p[0];
    return p;
}

Matrix6 inertiaFrom(const btVector3& arm, Matrix6 inertia) {
    for (Vector6& row : inertia) row = impulseFrom(arm, row);
    inertia = transposed(inertia);
    for (Vector6& row : inertia) row = impulseFrom(arm, row);
    return inertia;
}

Vector6 basePartOf(const btScalar* generalized) {
    const btScalar* const g = generalized;
    return {{g[3], g[4], g[5], g[0], g[1], g[2]}};
}

Matrix6 rigidInertiaOf(const MultiBodyLink& link, const btMatrix3x3& basis) {
    btVector3 moments = link.inertia();
    // Bullet does not turn a base without links if any of its moments of inertia is zero.
    if (link.multiBody->getNumLinks() == 0 && moments[moments.minAxis()] < SIMD_EPSILON) {
        moments.setValue(1e18F, 1e18F, 1e18F);
    }
    return blockDiagonal(btMatrix3x3::getIdentity() * link.mass(),
                         basis.scaled(moments) * basis.transpose());
}

/// Bullet does not accelerate a link that is kinematic together with all its ancestors.
bool isImmovable(MultiBodyLink link) {
    for (; !link.isBase(); link.index = link.multiBody->getParent(link.index)) {
        if (link.collider() == nullptr || !link.collider()->isKinematicObject()) return false;
    }
    return link.multiBody->hasFixedBase() ||
           (link.collider() != nullptr && link.collider()->isStaticOrKinematicObject());
}

}  // namespace

void Articulations::clear() {
    trees_.resizeNoInitialize(0);
    links_.resizeNoInitialize(0);
}

int Articulations::find(const btMultiBody* multiBody) const {
    for (int i = trees_.size() - 1; i >= 0; --i) {
        if (trees_[i].multiBody == multiBody) return i;
    }
    return -1;
}

bool Articulations::readLinks(btMultiBody& multiBody, CouplingSource& source) {
    const int first = links_.size();
    bool inFluid = false;
    bases_.resizeNoInitialize(multiBody.getNumLinks() + 1);
    for (int index = MultiBodyLink::base; index < multiBody.getNumLinks(); ++index) {
        const MultiBodyLink original{&multiBody, index};
        Link& link = links_.expandNonInitializing();
        link = {};
        link.parent = -1;
        btMatrix3x3& basis = bases_[index + 1];
        if (original.isBase()) {
            basis.setRotation(multiBody.getWorldToBaseRot().inverse());
        } else {
            const btMultibodyLink& joint = multiBody.getLink(index);
            basis =
                bases_[joint.m_parent + 1] * btMatrix3x3(joint.m_cachedRotParentToThis.inverse());
            link.parent = first + joint.m_parent + 1;
            link.dofCount = joint.m_dofCount;
            link.firstDof = 6 + joint.m_dofOffset;
            link.arm = basis * joint.m_cachedRVector;
            for (int dof = 0; dof < link.dofCount; ++dof) {
                link.axes[dof] =
                    toVector6(basis * joint.getAxisBottom(dof), basis * joint.getAxisTop(dof));
            }
        }
        link.inertia = rigidInertiaOf(original, basis);
        if (original.collider() != nullptr) link.coupling = source.couple(*original.collider());
        if (link.coupling == nullptr) continue;
        inFluid = true;
        link.targetImpulse =
            link.inertia * toVector6(link.coupling->freeVelocity - link.coupling->targetVelocity);
        link.inertia = link.inertia + toMatrix6(link.coupling->fluidMass);
    }
    return inFluid;
}

void Articulations::factorize(const Tree& tree) {
    for (int i = tree.end - 1; i > tree.first; --i) {
        Link& link = links_[i];
        if (isImmovable({tree.multiBody, i - tree.first - 1})) continue;
        Matrix6 joint{};
        for (int a = 0; a < link.dofCount; ++a) link.momenta[a] = link.inertia * link.axes[a];
        for (int a = 0; a < link.dofCount; ++a) {
            for (int b = 0; b < link.dofCount; ++b)
                joint[a][b] = dot(link.axes[a], link.momenta[b]);
        }
        // As in Bullet, a joint that carries no mass does not move.
        const bool massless = link.dofCount == 1 && joint[0][0] < SIMD_EPSILON;
        const Matrix6 factor = massless ? Matrix6{} : inverseFactor(joint, 1e-30);

        Matrix6 carried = link.inertia;
        for (int a = 0; a < link.dofCount; ++a) {
            for (int b = 0; b < link.dofCount; ++b) {
                const double mobility = link.jointMobility[a][b] = dot(factor[a], factor[b]);
                for (int row = 0; row < 6; ++row) {
                    carried[row] =
                        carried[row] - link.momenta[b] * (link.momenta[a][row] * mobility);
                }
            }
        }
        links_[link.parent].inertia = links_[link.parent].inertia + inertiaFrom(link.arm, carried);
    }
    Matrix6& base = links_[tree.first].inertia;
    const Matrix6 factor =
        isImmovable({tree.multiBody, MultiBodyLink::base}) ? Matrix6{} : inverseFactor(base, 1e-30);
    base = factor * transposed(factor);
}

void Articulations::solve(const Tree& tree, const btScalar* impulse, btScalar* change) {
    for (int i = tree.end - 1; i > tree.first; --i) {
        Link& link = links_[i];
        Vector6 passed = link.impulse;
        for (int a = 0; a < link.dofCount; ++a) {
            link.jointImpulse[a] = dot(link.axes[a], link.impulse);
            if (impulse != nullptr) link.jointImpulse[a] += impulse[link.firstDof + a];
            for (int b = 0; b < link.dofCount; ++b) {
                passed =
                    passed - link.momenta[b] * (link.jointMobility[b][a] * link.jointImpulse[a]);
            }
        }
        links_[link.parent].impulse = links_[link.parent].impulse + impulseFrom(link.arm, passed);
    }

    Link& base = links_[tree.first];
    if (impulse != nullptr) base.impulse = base.impulse + basePartOf(impulse);
    base.change = base.inertia * base.impulse;
    for (int i = 0; i < 6; ++i) change[i] = static_cast<btScalar>(base.change[(i + 3) % 6]);

    for (int i = tree.first + 1; i < tree.end; ++i) {
        Link& link = links_[i];
        const Vector6 inherited = link.change = velocityAt(link.arm, links_[link.parent].change);
        for (int a = 0; a < link.dofCount; ++a) {
            double rate = 0;
            for (int b = 0; b < link.dofCount; ++b) {
                rate += link.jointMobility[a][b] *
                        (link.jointImpulse[b] - dot(link.momenta[b], inherited));
            }
            change[link.firstDof + a] = static_cast<btScalar>(rate);
            link.change = link.change + link.axes[a] * rate;
        }
    }
}

void Articulations::propagate(const Tree& tree, const btScalar* velocity) {
    links_[tree.first].change = basePartOf(velocity);
    for (int i = tree.first + 1; i < tree.end; ++i) {
        Link& link = links_[i];
        link.change = velocityAt(link.arm, links_[link.parent].change);
        for (int a = 0; a < link.dofCount; ++a) {
            link.change = link.change + link.axes[a] * velocity[link.firstDof + a];
        }
    }
}

/// This is the part of the fluid's impulse that is not among the link's applied forces.
Vector6 Articulations::fluidImpulseOn(const Link& link) const {
    if (link.coupling == nullptr) return {};
    return link.targetImpulse - toMatrix6(link.coupling->fluidMass) *
                                    (link.velocity - toVector6(link.coupling->freeVelocity));
}

void Articulations::add(btMultiBody& multiBody, CouplingSource& source) {
    if (find(&multiBody) >= 0) return;
    const int first = links_.size();
    if (!readLinks(multiBody, source)) return links_.resizeNoInitialize(first);
    const Tree tree{&multiBody, first, links_.size()};
    trees_.push_back(tree);
    factorize(tree);

    propagate(tree, multiBody.getVelocityVector());
    for (int i = tree.first; i < tree.end; ++i) {
        links_[i].velocity = links_[i].change;
        links_[i].impulse = fluidImpulseOn(links_[i]);
    }
    correction_.resizeNoInitialize(6 + multiBody.getNumDofs());
    solve(tree, nullptr, &correction_[0]);
    for (int i = tree.first; i < tree.end; ++i) {
        links_[i].velocity = links_[i].velocity + links_[i].change;
    }
    multiBody.applyDeltaVeeMultiDof(&correction_[0], 1);
    // With Runge-Kutta integration, Bullet has prepared a move that lacks this correction.
    multiBody.setPosUpdated(false);
}

void Articulations::evaluate(int index, const btScalar* impulse, btScalar* change) {
    const Tree& tree = trees_[index];
    for (int i = tree.first; i < tree.end; ++i) links_[i].impulse = {};
    solve(tree, impulse, change);
}

void Articulations::addSolverChange(int index, const btScalar* change) {
    const Tree& tree = trees_[index];
    propagate(tree, change);
    for (int i = tree.first; i < tree.end; ++i) {
        links_[i].velocity = links_[i].velocity + links_[i].change;
    }
}

void Articulations::finish(btScalar timeStep) {
    for (int t = 0; t < trees_.size(); ++t) {
        const Tree& tree = trees_[t];
        for (int i = tree.first; i < tree.end; ++i) {
            const Link& link = links_[i];
            if (link.coupling == nullptr) continue;
            link.coupling->solvedVelocity = toVec6(link.velocity);
            link.coupling->solved = true;
            const Vector6 load = fluidImpulseOn(link) * (1 / timeStep);
            MultiBodyLink{tree.multiBody, i - tree.first - 1}.addConstraintLoad(load.linear(),
                                                                                load.angular());
        }
    }
}

}  // namespace bt_fluid::detail
