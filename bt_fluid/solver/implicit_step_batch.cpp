#include "bt_fluid/solver/implicit_step_batch.h"

#include <LinearMath/btTransformUtil.h>

#include <utility>

#include "bt_fluid/solver/driven_body.h"

namespace bt_fluid::detail {
namespace {

// The shortest stride starts at this share of the substep and grows, which bounds their number
// at 60 while leaving the first ones short enough for the moment of impact.
constexpr float firstShortest = 1e-4F;
constexpr float shortestGrowth = 1.13F;

/// Returns true if a point of the body would sink further in the time left than the response holds.
bool sinksTooFar(const Stride& stride, const Vec6& velocity) {
    const LimitsOf<float>& limits = stride.response.limits;
    const Vec3& up = stride.motion.up;
    const float sinking = length(cross(velocity.angular, up)) * limits.turnRadius -
                          dot(velocity.linear, up) + limits.surfaceRise;
    return sinking * stride.motion.timeLeft > limits.sink;
}

}  // namespace

void Trial::add(const Response& response) {
    if (std::exchange(answered_, true)) {
        stride_->response += response;
    } else {
        stride_->response = response;
    }
}

MotionOf<float>& StrideBatch::add(DrivenBody& body, const btTransform& pose, bool arrived) {
    while (count_ == capacity) takeStrides();
    Trial& trial = trials_[count_];
    trial.pose_ = pose;
    trial.batch_ = this;
    trial.stride_ = &strides_[count_++];
    trial.body_ = &body;
    trial.travel_ = {};
    trial.elapsed_ = 0;
    trial.strides_ = 0;
    trial.arrived_ = arrived;
    MotionOf<float>& motion = trial.stride_->motion;
    motion.up = toVec3(substep_.up);
    motion.timeLeft = static_cast<float>(substep_.duration);
    motion.shortest = firstShortest * motion.timeLeft;
    return motion;
}

void StrideBatch::drain() {
    while (count_ > 0) takeStrides();
}

void StrideBatch::evaluateImmersions() {
    for (std::size_t i = 0; i < immersionCount_; ++i) {
        Trial& trial = *immersed_[i];
        immersions_[i].response =
            std::exchange(trial.answered_, true) ? &furtherResponses_[i] : &trial.stride_->response;
    }
    evaluate(immersions_.data(), immersionCount_);
    for (std::size_t i = 0; i < immersionCount_; ++i) {
        if (immersions_[i].response == &furtherResponses_[i]) {
            immersed_[i]->add(furtherResponses_[i]);
        }
    }
    immersionCount_ = 0;
}

void StrideBatch::takeStrides() {
    for (std::size_t i = 0; i < count_; ++i) {
        trials_[i].answered_ = false;
        strides_[i].motion.pace = 0;
        trials_[i].body_->respond(trials_[i]);
    }
    evaluateImmersions();
    for (std::size_t i = 0; i < count_; ++i) {
        if (!trials_[i].answered_) trials_[i].add(emptyResponse());
    }
    solve(strides_.data(), count_);

    std::size_t kept = 0;
    for (std::size_t i = 0; i < count_; ++i) {
        if (!advance(trials_[i])) continue;
        if (kept != i) {
            trials_[kept] = trials_[i];
            trials_[kept].stride_ = &strides_[kept];
            strides_[kept].motion = strides_[i].motion;
        }
        ++kept;
    }
    count_ = kept;
}

bool StrideBatch::advance(Trial& trial) {
    MotionOf<float>& motion = trial.stride_->motion;
    const OutcomeOf<float>& outcome = trial.stride_->outcome;
    const Response& response = trial.stride_->response;
    const bool finished = !(outcome.duration < motion.timeLeft);
    // Contacts and joints need one linear law for the whole substep. That of the start is exact for
    // a body that they hold still, but it knows nothing of the fluid that a body is about to enter.
    if (trial.isFirst()) {
        const Vec6 linearEnd = motion.velocity + outcome.wholeChange;
        trial.entersFluid_ = !finished && (sinksTooFar(*trial.stride_, motion.velocity) ||
                                           sinksTooFar(*trial.stride_, linearEnd));
        trial.body_->noteLimits(response.limits);
        trial.body_->linearize(response, linearEnd, substep_);
        if (finished || (trial.body_->isConstrained() && !trial.entersFluid_)) {
            trial.body_->steer(linearEnd, linearEnd, finished, substep_);
            return false;
        }
    }
    motion.velocity += outcome.change;
    trial.travel_ += motion.velocity * outcome.duration;
    trial.elapsed_ += outcome.duration;
    if (finished) {
        if (trial.entersFluid_) trial.body_->linearize(response, motion.velocity, substep_);
        const Vec6 mean =
            trial.body_->isConstrained() ? motion.velocity : trial.travel_ * (1 / trial.elapsed_);
        trial.body_->steer(motion.velocity, mean, false, substep_);
        return false;
    }

    const btTransform before = trial.pose_;
    btTransformUtil::integrateTransform(before, toBullet(motion.velocity.linear),
                                        toBullet(motion.velocity.angular), outcome.duration,
                                        trial.pose_);
    ++trial.strides_;
    motion.basis = toMat3(trial.pose_.getBasis());
    motion.impulse = {};
    motion.timeLeft -= outcome.duration;
    motion.shortest *= shortestGrowth;
    return true;
}

}  // namespace bt_fluid::detail
