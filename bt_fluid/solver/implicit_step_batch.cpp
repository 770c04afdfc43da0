#include "bt_fluid/solver/implicit_step_batch.h"

#include <LinearMath/btTransformUtil.h>

#include <utility>

#include "bt_fluid/solver/driven_body.h"

namespace bt_fluid::detail {
namespace {

// The shortest step starts at this share of the substep and grows, which bounds their number
// at 60 while leaving the first ones short enough for the moment of impact.
constexpr float firstShortest = 1e-4F;
constexpr float shortestGrowth = 1.13F;

/// Returns true if a point of the body would sink past the linearization's limit in the time left.
bool sinksTooFar(const ImplicitStep& step, const Vec6& velocity) {
    const LimitsOf<float>& limits = step.linearized.limits;
    const Vec3& up = step.motion.up;
    const float sinking = length(cross(velocity.angular, up)) * limits.turnRadius -
                          dot(velocity.linear, up) + limits.surfaceRise;
    return sinking * step.motion.timeLeft > limits.sink;
}

/// Returns the rotation vector of one turn followed by another, by the Baker–Campbell–Hausdorff
/// series. Their plain sum would leave a tumbling body at an attitude that its steps never had, and
/// could so give its added mass energy.
Vec3 afterTurns(const Vec3& first, const Vec3& second) {
    // Bullet itself cannot follow a turn for which the series fails.
    if (dot(first, first) + dot(second, second) > 1) return first + second;
    const Vec3 twist = cross(second, first);
    return first + second + twist * 0.5F + cross(second - first, twist) * (1.0F / 12);
}

}  // namespace

void StepPoint::add(const LinearizedForce& linearized) {
    if (std::exchange(answered_, true)) {
        step_->linearized += linearized;
    } else {
        step_->linearized = linearized;
    }
}

void ImplicitStepBatch::add(DrivenBody& body) {
    while (count_ == capacity) takeSteps();
    StepPoint& stepPoint = points_[count_];
    stepPoint.pose_ = body.body().pose();
    stepPoint.batch_ = this;
    stepPoint.step_ = &steps_[count_++];
    stepPoint.body_ = &body;
    stepPoint.travel_ = stepPoint.reaction_ = {};
    stepPoint.carriedMass_ = body.carriedMass();
    stepPoint.elapsed_ = 0;
    stepPoint.steps_ = 0;
    stepPoint.placed_ = body.wasPlaced();
    MotionOf<float>& motion = stepPoint.step_->motion;
    motion.up = toVec3(substep_.up);
    motion.timeLeft = static_cast<float>(substep_.duration);
    motion.shortest = firstShortest * motion.timeLeft;
    body.describe(motion, substep_);
}

void ImplicitStepBatch::drain() {
    while (count_ > 0) takeSteps();
}

void ImplicitStepBatch::evaluateImmersions() {
    for (std::size_t i = 0; i < immersionCount_; ++i) {
        StepPoint& stepPoint = *immersed_[i];
        immersions_[i].linearized = std::exchange(stepPoint.answered_, true)
                                        ? &furtherForces_[i]
                                        : &stepPoint.step_->linearized;
    }
    evaluate(immersions_.data(), immersionCount_, *substep_.scratch);
    for (std::size_t i = 0; i < immersionCount_; ++i) {
        if (immersions_[i].linearized == &furtherForces_[i]) {
            immersed_[i]->add(furtherForces_[i]);
        }
    }
    immersionCount_ = 0;
}

void ImplicitStepBatch::takeSteps() {
    for (std::size_t i = 0; i < count_; ++i) {
        points_[i].answered_ = false;
        steps_[i].motion.stepRate = 0;
        points_[i].body_->evaluate(points_[i]);
    }
    evaluateImmersions();
    for (std::size_t i = 0; i < count_; ++i) {
        if (!points_[i].answered_) points_[i].add(zeroForce());
    }
    solve(steps_.data(), count_);

    std::size_t kept = 0;
    for (std::size_t i = 0; i < count_; ++i) {
        if (!advance(points_[i])) continue;
        if (kept != i) {
            points_[kept] = points_[i];
            points_[kept].step_ = &steps_[kept];
            steps_[kept].motion = steps_[i].motion;
        }
        ++kept;
    }
    count_ = kept;
}

bool ImplicitStepBatch::advance(StepPoint& stepPoint) {
    MotionOf<float>& motion = stepPoint.step_->motion;
    const OutcomeOf<float>& outcome = stepPoint.step_->outcome;
    const LinearizedForce& linearized = stepPoint.step_->linearized;
    const bool finished = !(outcome.duration < motion.timeLeft);
    DrivenBody& body = *stepPoint.body_;
    // Contacts and joints need one linear law for the whole substep. That of the start is exact for
    // a body that they hold still. But it knows nothing of the fluid that a body is about to enter,
    // and is too coarse for a small aircraft that is hardly held, such as one with cargo.
    if (stepPoint.isFirst()) {
        const ImplicitStep& step = *stepPoint.step_;
        const Vec6 linearEnd = motion.velocity + outcome.wholeChange;
        stepPoint.linearizesAtEnd_ =
            !finished && (sinksTooFar(step, motion.velocity) || sinksTooFar(step, linearEnd) ||
                          (motion.stepRate * motion.timeLeft > 1 && body.isLightlyConstrained()));
        const Vec3 weight = toVec3(body.body().gravity()) * motion.mass;
        const float height = roundedHeightOf(body.body().pose().getOrigin(), substep_.up);
        const Vec3 drag = linearized.damping.linear *
                          withRoundedRise(linearEnd.linear, motion.up, height, motion.timeLeft);
        if (!body.isConstrained() && dragExcess(drag, weight) > 0) body.body().keepAwake();
        body.noteLimits(linearized.limits);
        body.linearize(linearized, linearEnd, substep_);
        if (finished || (body.isConstrained() && !stepPoint.linearizesAtEnd_)) {
            body.commitVelocity(linearEnd, linearEnd, outcome.wholeReaction, finished, substep_);
            return false;
        }
        stepPoint.firstLoad_ = linearized.load;
    }
    stepPoint.reaction_ +=
        (linearized.load - stepPoint.firstLoad_) * outcome.duration + outcome.reaction;
    motion.velocity += outcome.change;
    const Vec6 travel = motion.velocity * outcome.duration;
    stepPoint.travel_ = {stepPoint.travel_.linear + travel.linear,
                         afterTurns(stepPoint.travel_.angular, travel.angular)};
    stepPoint.elapsed_ += outcome.duration;
    if (finished) {
        Vec6 mean = stepPoint.travel_ * (1 / stepPoint.elapsed_);
        if (stepPoint.linearizesAtEnd_) {
            const Vec6 constrained =
                body.linearizeEntry(linearized, motion.velocity, mean, substep_);
            if (body.isConstrained()) mean = constrained;
        }
        body.commitVelocity(motion.velocity, mean, stepPoint.reaction_, false, substep_);
        return false;
    }

    const btTransform before = stepPoint.pose_;
    btTransformUtil::integrateTransform(before, toBullet(motion.velocity.linear),
                                        toBullet(motion.velocity.angular), outcome.duration,
                                        stepPoint.pose_);
    ++stepPoint.steps_;
    motion.basis = toMat3(stepPoint.pose_.getBasis());
    motion.impulse = {};
    motion.timeLeft -= outcome.duration;
    motion.shortest *= shortestGrowth;
    return true;
}

}  // namespace bt_fluid::detail
