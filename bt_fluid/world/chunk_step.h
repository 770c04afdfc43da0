#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>

#include "bt_fluid/forces/buoyancy/batch_builder.h"
#include "bt_fluid/solver/driven_body.h"

namespace bt_fluid::detail {

/// A run of bodies that one thread takes at a time.
struct BodyChunk {
    static constexpr std::size_t capacity = 256;

    struct List {
        void add(DrivenBody& body) { bodies[count++] = &body; }
        DrivenBody* const* begin() const { return bodies.data(); }
        DrivenBody* const* end() const { return bodies.data() + count; }

        std::size_t count = 0;
        std::array<DrivenBody*, capacity> bodies;
    };

    /// A body that sleeps in still water, and all that could wake it while the waters and the
    /// models stay the same. With this, a substep reads nothing else of it but Bullet's body.
    struct Sleeper {
        const DrivenBody* driven;  ///< It is null for any other body.
        const btRigidBody* body;
        const btCollisionShape* shape;
        SharedHull::Version hull;
        btScalar inverseMass;
    };

    std::array<Sleeper, capacity> sleepers;
    /// The changes of the waters and of the models, for which `sleepers` holds. It is 0 for none.
    std::uint64_t sleepersAt = 0;
    List unfinished;  ///< The bodies that need finish() after Bullet's substep.
    List deferred;    ///< The bodies whose present stage must run on the stepping thread.
    std::size_t solvedAlone = 0;  ///< How many bodies were solved outside a BodyBatch.
};

/// What a thread needs to step a chunk. It is too large for the stack.
struct ChunkWorkspace {
    KernelScratch scratch;
    ImplicitStepBatch implicitSteps;
    std::optional<BatchBuilder> batches;
};

/// The stages of a substep for one chunk: gather, evaluate, solve and commit, and later finish.
///
/// Every body is gathered, committed and finished in the same way. A free body whose only model is
/// its buoyancy is evaluated and solved in a BodyBatch. Any other body, and any for which one
/// implicit step turns out not to be enough, is evaluated and solved in an ImplicitStepBatch.
class ChunkStep final : private BatchBuilder::Fallback {
public:
    ChunkStep(BodyChunk& chunk, const Substep& substep, ObjectPool<ChunkWorkspace>& pool);
    ~ChunkStep() { pool_.giveBack(workspace_); }
    ChunkStep(const ChunkStep&) = delete;
    ChunkStep& operator=(const ChunkStep&) = delete;

    void begin(const std::unique_ptr<DrivenBody>* bodies, std::size_t count);
    void beginDeferred();
    static void finish(BodyChunk& chunk, const Substep& substep);

private:
    inline void gather(DrivenBody& body);
    inline BodyChunk::Sleeper sleeperOf(DrivenBody& body) const;
    template <class Model>
    inline void gatherAs(DrivenBody& body);
    void solveAlone(DrivenBody& body) override;
    void flush();

    BodyChunk& chunk_;
    Substep substep_;
    ObjectPool<ChunkWorkspace>& pool_;
    std::unique_ptr<ChunkWorkspace> workspace_;
    BatchBuilder& batches_;
};

}  // namespace bt_fluid::detail
