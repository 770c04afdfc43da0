#include "bt_fluid/fields/wakes/wake_patch.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/fields/water/checks.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {
namespace {

constexpr float fadeSeconds = 0.5F;
/// A patch is quiet when its waves are lower than this share of a cell.
constexpr float quietHeight = 1e-3F;
/// A saved height may be this many cells, which is well above any that a step or a hollow leaves.
constexpr float greatestHeight = 2 * heightPerCell;
/// A source may be this share of the radius from the centre. So a wake has most of the patch.
constexpr double sourceRange = 0.42;

float foamOf(std::uint16_t steps) {
    return static_cast<float>(steps) * (1 / foamSteps);
}

std::uint16_t stepsOf(float foam) {
    return static_cast<std::uint16_t>(std::lrint(std::clamp(foam, 0.0F, 1.0F) * foamSteps));
}

}  // namespace

WakePatch::Stencil::Stencil(const WakePatch& patch, const MapPoint& place) {
    const PatchPlace& own = patch.place_;
    const float half = static_cast<float>(patch.fields_.size) / 2;
    const float perCell = 1 / own.cell;
    const float x = static_cast<float>(place.east - own.center.east) * perCell;
    const float y = static_cast<float>(place.north - own.center.north) * perCell;
    isInside_ = x * x + y * y < (half - 2.5F) * (half - 2.5F);
    if (!isInside_) return;
    const auto weigh = [&](float along, Weights& weights, Weights& slopes) {
        const int node = static_cast<int>(along);
        const float t = along - static_cast<float>(node);
        constexpr Weights constant{0, 1, 0, 0};
        constexpr Weights linear{-0.5F, 0, 0.5F, 0};
        constexpr Weights quadratic{1, -2.5F, 2, -0.5F};
        constexpr Weights cubic{-0.5F, 1.5F, -1.5F, 0.5F};
        for (std::size_t i = 0; i < 4; ++i) {
            weights[i] = constant[i] + t * (linear[i] + t * (quadratic[i] + t * cubic[i]));
            slopes[i] = (linear[i] + t * (2 * quadratic[i] + 3 * t * cubic[i])) * perCell;
        }
        return static_cast<std::size_t>(node - 1);
    };
    size_ = patch.fields_.size;
    first_ = weigh(y + half, north_, perNorth_) * size_ + weigh(x + half, east_, perEast_);
}

FieldSample WakePatch::Stencil::of(const float* grid) const {
    Weights values{};
    Weights slopes{};
    for (std::size_t row = 0; row < 4; ++row) {
        const float* const nodes = grid + first_ + row * size_;
        for (std::size_t i = 0; i < 4; ++i) {
            values[i] += nodes[i] * north_[row];
            slopes[i] += nodes[i] * perNorth_[row];
        }
    }
    const auto weighted = [](const Weights& a, const Weights& b) {
        return (a[0] * b[0] + a[2] * b[2]) + (a[1] * b[1] + a[3] * b[3]);
    };
    return {weighted(values, east_), weighted(values, perEast_), weighted(slopes, east_)};
}

WakeGrid WakePatch::grid(const WaterBody& water) const {
    const LevelFrame& frame = water.waters().levelFrame();
    return {frame.toWorld(place_.center - MapPoint{radius(), radius()},
                          water.calmLevelAt(place_.center)),
            frame.east * place_.cell,
            frame.north * place_.cell,
            static_cast<int>(fields_.size),
            fields_.height,
            fields_.foam};
}

void WakePatch::start(WakeOwner owner, const PatchPlace& place) {
    // A patch that was granted in this substep is still clear.
    if (stage_ == Stage::Free) fields_.clear();
    stage_ = Stage::Held;
    owner_ = owner;
    place_ = place;
    depth_ = static_cast<float>(largestMeasure);
    highest_ = strength_ = energy_ = credit_ = loss_ = wayWork_ = fadeLeft_ = 0;
    coupling_ = wayGain_ = 1;
    isFed_ = false;
}

void WakePatch::startFading() {
    stage_ = isEmpty() ? Stage::Free : Stage::Fading;
    fadeLeft_ = fadeSeconds;
    isFed_ = false;
}

void WakePatch::feed(const WakeSource& source, const Hull& hull, float strength) {
    segments_.follow(hull, source.normal * toMat3(source.pose.getBasis()));
    source_ = source;
    isFed_ = true;
    strength_ = max(strength_, strength);
    credit_ += source.loss / 2;
    loss_ += source.loss;
}

/// The hollow's profile (1 − q) exp(−q), with q = (r / radius)², has no volume.
void WakePatch::dig(const MapPoint& place, const Disturbance& hollow, float limit, float energy,
                    float strength) {
    const auto size = static_cast<int>(fields_.size);
    const double x = (place.east - place_.center.east) / place_.cell + size / 2.0;
    const double y = (place.north - place_.center.north) / place_.cell + size / 2.0;
    const double radius = hollow.radius / place_.cell;
    const auto nodeAt = [&](double along) { return std::clamp(int(along), 4, size - 4); };
    for (int row = nodeAt(y - 4 * radius); row <= nodeAt(y + 4 * radius); ++row) {
        for (int column = nodeAt(x - 4 * radius); column <= nodeAt(x + 4 * radius); ++column) {
            const double q =
                ((column - x) * (column - x) + (row - y) * (row - y)) / radius / radius;
            const auto bell = static_cast<float>(std::exp(-std::min(q, 30.0)));
            float& height = fields_.height[row * size + column];
            float& foam = fields_.foam[row * size + column];
            // Hollows in one place deepen each other only as far as a single one may go.
            const float most = max(abs(height), min(static_cast<float>(hollow.radius), limit));
            height = std::clamp(height - float(hollow.depth * (1 - q)) * bell, -most, most);
            foam = foamOf(stepsOf(foam + static_cast<float>(hollow.foam) * bell));
            highest_ = max(highest_, abs(height));
        }
    }
    highest_ = max(highest_, quietHeight * place_.cell);
    credit_ += energy;
    energy_ += energy;
    strength_ += strength;
}

void WakePatch::follow(const WaterBody& water, PatchStep& step) {
    const LevelFrame& frame = water.waters().levelFrame();
    MapPoint& center = place_.center;
    center = center - frame.onMap(water.currentAt(center) * -step.duration);
    if (!isFed_) return;
    const MapPoint offset = frame.onMap(source_.pose.getOrigin()) - center;
    const double excess = 1 - sourceRange * radius() / std::max(length(offset), 1e-30);
    if (!(excess > 0)) return;
    step.shiftEast = static_cast<int>(offset.east * excess / place_.cell);
    step.shiftNorth = static_cast<int>(offset.north * excess / place_.cell);
    step.speed = length(source_.velocity.linear);
}

bool WakePatch::findBed(const WaterBody& water) {
    if (!water.bounded() && !water.seaBed().present()) return false;
    const LevelFrame& frame = water.waters().levelFrame();
    const std::size_t size = fields_.size;
    const float most = heightPerCell * place_.cell;
    const auto offsetOf = [&](std::size_t node) { return double(node) * place_.cell - radius(); };
    for (std::size_t row = 0; row <= size; row += bedBlock) {
        float lastLand = 0;
        float lastLimit = 0;
        for (std::size_t column = 0; column <= size; column += bedBlock) {
            const MapPoint place = place_.center + MapPoint{offsetOf(column), offsetOf(row)};
            const float land = water.covers(place) ? 0 : 1;
            const auto depth = static_cast<float>(water.depthAt(frame.toWorld(place, 0)));
            const float limit = std::clamp(breakingAmplitude * depth, -most, most);
            for (std::size_t i = 1; column > 0 && i <= bedBlock; ++i) {
                const std::size_t node = row / bedBlock * size + column - i;
                fields_.land[node] = land + (lastLand - land) * float(i) / bedBlock;
                fields_.limit[node] = limit + (lastLimit - limit) * float(i) / bedBlock;
            }
            lastLand = land;
            lastLimit = limit;
        }
    }
    return true;
}

void WakePatch::advance(const WaterBody& water, float duration) {
    const Waters& waters = water.waters();
    const LevelFrame& frame = waters.levelFrame();
    PatchStep step{};
    step.cell = place_.cell;
    step.gravity = static_cast<float>(frame.gravity);
    step.viscosity = static_cast<float>(water.viscosity());
    step.duration = duration;
    step.kept = 1;
    step.wayGain = wayGain_;
    if (stage_ == Stage::Fading) {
        step.kept = max(fadeLeft_ - duration, 0) / fadeLeft_;
        fadeLeft_ -= duration;
    }
    follow(water, step);
    const btVector3 middle = isFed_ ? source_.pose.getOrigin() : frame.toWorld(place_.center, 0);
    if (const double depth = water.depthAt(middle); depth > 0)
        depth_ = static_cast<float>(std::clamp<double>(depth, step.cell / 10, largestMeasure));
    step.depth = depth_;
    if (std::exchange(isFed_, false))
        depositSource(source_, segments_, frame, float(waters.meter()), place_, fields_, step);
    place_.center = place_.center - MapPoint{-step.shiftEast * double{step.cell},
                                             -step.shiftNorth * double{step.cell}};
    step.hasBed = findBed(water);
    account(advanceFields(fields_, step), water, duration);
}

void WakePatch::account(const PatchTotals& totals, const WaterBody& water, float duration) {
    const auto gravity = static_cast<float>(water.waters().gravity());
    const auto density = static_cast<float>(water.density());
    const float cell = place_.cell;
    // A wave of six cells has a period of about 6 of these units of time.
    const float units = std::sqrt(gravity / cell) * duration;
    highest_ = totals.highest;
    strength_ /= 1 + units / 20;
    energy_ = max(energy_ / (1 + units / 20), max(totals.energy, 0) * density);
    credit_ = std::clamp(credit_, -energy_, energy_);
    const float wanted = std::clamp(credit_ / max(0.1F * energy_, tiny), 0.0F, 1.0F);
    coupling_ += (wanted - coupling_) * units / (2 + units);

    // Linear theory gives a blunt hull too high waves. They cannot carry off more than it loses.
    loss_ /= 1 + units / 10;
    wayWork_ = (wayWork_ + totals.wayWork * density) / (1 + units / 10);
    const float allowed = wayWork_ > 0 ? wayGain_ * sqrt(max(loss_, 0) / wayWork_) : 1;
    wayGain_ += (std::clamp(allowed, 0.3F, 1.0F) - wayGain_) * units / (10 + units);

    const bool isSound = energy_ < unlimited * unlimited &&
                         std::isfinite(totals.energy + credit_ + strength_ + loss_ + wayWork_);
    if (!isSound || (stage_ == Stage::Fading && !(fadeLeft_ > 0))) {
        stage_ = Stage::Free;
        return;
    }
    // This is about the power of a source whose waves are as high as quiet ones.
    const float quiet = quietHeight * cell;
    const float quietPower = density * gravity * quiet * quiet * cell * std::sqrt(gravity * cell);
    if (stage_ == Stage::Held && highest_ < quiet && totals.foam < 0.05F &&
        strength_ < 30 * quietPower) {
        startFading();
    }
}

void WakePatch::serialize(Archive& archive) {
    const Stage stage = archive.choice(stage_, Stage::Fading, "the stage of a wake");
    if (archive.loading()) stage_ = stage;
    if (stage == Stage::Free) return;
    PatchPlace place = place_;
    float depth = depth_;
    float fadeLeft = fadeLeft_;
    float coupling = coupling_;
    float highest = highest_;
    float wayGain = wayGain_;
    archive.copies(place.center.east, place.center.north, place.cell, depth, fadeLeft, coupling,
                   highest, wayGain);
    archive.require(length(place.center) < 1e18 && place.cell > 1e-9F && place.cell < 1e9F &&
                        depth > 0 && (fadeLeft > 0 || stage == Stage::Held) && coupling >= 0 &&
                        coupling <= 1 && wayGain >= 0 && wayGain <= 1 && highest >= 0 &&
                        highest <= greatestHeight * place.cell,
                    "a wake");
    archive.members(owner_, strength_, energy_, credit_, loss_, wayWork_);
    serializeGrids(archive, place.cell);
    if (!archive.loading()) return;
    place_ = place;
    depth_ = depth;
    fadeLeft_ = fadeLeft;
    coupling_ = coupling;
    highest_ = highest;
    wayGain_ = wayGain;
    isFed_ = false;
    deriveFields(fields_, place_.cell, depth_);
}

void WakePatch::serializeGrids(Archive& archive, float cell) {
    const std::size_t count = fields_.size * fields_.size;
    archive.floats(fields_.height, count, greatestHeight * cell, "a wake's height");
    archive.floats(fields_.potential, count, 1e9F * cell * std::sqrt(cell), "a wake's potential");
    archive.words<std::uint16_t>(
        count, [&](std::size_t i) { return stepsOf(fields_.foam[i]); },
        [&](std::size_t i, std::uint16_t steps) {
            if (archive.loading()) fields_.foam[i] = foamOf(steps);
        });
}

}  // namespace bt_fluid::detail
