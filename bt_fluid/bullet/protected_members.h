#pragma once

// Access to the protected members of Bullet's worlds and solvers. A derived class may name them,
// and the pointer to the member then works on any object. None of these classes is ever
// instantiated.

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorldMt.h>
#include <BulletDynamics/Featherstone/btMultiBodyConstraintSolver.h>
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>
#include <BulletDynamics/Featherstone/btMultiBodyMLCPConstraintSolver.h>
#include <BulletDynamics/MLCPSolvers/btMLCPSolver.h>

namespace bt_fluid::detail {

struct WorldMembers : btDiscreteDynamicsWorld {
    static constexpr auto ownsSolver = &WorldMembers::m_ownsConstraintSolver;
    static constexpr auto actions = &WorldMembers::m_actions;
    static constexpr auto preTick = &WorldMembers::m_internalPreTickCallback;
};

struct ThreadedWorldMembers : btDiscreteDynamicsWorldMt {
    static constexpr auto largeIslandSolver = &ThreadedWorldMembers::m_constraintSolverMt;
};

struct MultiBodyWorldMembers : btMultiBodyDynamicsWorld {
    static constexpr auto callback = &MultiBodyWorldMembers::m_solverMultiBodyIslandCallback;
};

struct SolverMembers : btSequentialImpulseConstraintSolver {
    static constexpr auto bodies = &SolverMembers::m_tmpSolverBodyPool;
    static constexpr auto jointRows = &SolverMembers::m_tmpSolverNonContactConstraintPool;
    static constexpr auto contactRows = &SolverMembers::m_tmpSolverContactConstraintPool;
    static constexpr auto frictionRows = &SolverMembers::m_tmpSolverContactFrictionConstraintPool;
    static constexpr auto rollingRows =
        &SolverMembers::m_tmpSolverContactRollingFrictionConstraintPool;
    static constexpr auto setUp = &SolverMembers::solveGroupCacheFriendlySetup;
    static constexpr auto iterate = &SolverMembers::solveGroupCacheFriendlyIterations;
    static constexpr auto finish = &SolverMembers::solveGroupCacheFriendlyFinish;
};

struct MultiBodySolverMembers : btMultiBodyConstraintSolver {
    using Self = MultiBodySolverMembers;
    static constexpr auto joints = &Self::m_tmpMultiBodyConstraints;
    static constexpr auto jointCount = &Self::m_tmpNumMultiBodyConstraints;
    static constexpr auto data = &Self::m_data;
    static constexpr auto jointRows = &Self::m_multiBodyNonContactConstraints;
    static constexpr auto contactRows = &Self::m_multiBodyNormalContactConstraints;
    static constexpr auto frictionRows = &Self::m_multiBodyFrictionContactConstraints;
    static constexpr auto rollingRows = &Self::m_multiBodyTorsionalFrictionContactConstraints;
    static constexpr auto spinningRows = &Self::m_multiBodySpinningFrictionContactConstraints;
};

struct DirectSolverMembers : btMLCPSolver {
    static constexpr auto rows = &DirectSolverMembers::m_allConstraintPtrArray;
    static constexpr auto buildMatrix = &DirectSolverMembers::createMLCPFast;
};

struct DirectMultiBodySolverMembers : btMultiBodyMLCPConstraintSolver {
    static constexpr auto buildMatrix = &DirectMultiBodySolverMembers::createMLCPFast;
};

}  // namespace bt_fluid::detail
