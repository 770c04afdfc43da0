#pragma once

#include <cstdint>
#include <optional>

#include "bt_fluid/fields/wakes/wake_source.h"
#include "bt_fluid/wakes.h"

namespace bt_fluid::detail {

class Archive;
class WaterBody;

/// Tells the hulls that make wakes apart. It is 0 for one that has none, and for the game.
using WakeOwner = std::uint64_t;

/// A field's value at a place, and its gradient.
struct FieldSample {
    float value = 0, perEast = 0, perNorth = 0;
};

/// The waves of one source, on a grid that follows it.
class WakePatch {
public:
    enum class Stage : std::uint8_t { Free, Held, Fading };

    /// Interpolates the grids at one place, by Catmull and Rom's cubic.
    class Stencil {
    public:
        Stencil(const WakePatch& patch, const MapPoint& place);
        bool isInside() const { return isInside_; }
        FieldSample of(const float* grid) const;

    private:
        using Weights = std::array<float, 4>;

        bool isInside_;
        std::size_t first_ = 0, size_ = 0;
        Weights east_{}, north_{}, perEast_{}, perNorth_{};
    };

    explicit WakePatch(std::size_t size) : fields_(size) {}

    Stage stage() const { return stage_; }
    WakeOwner owner() const { return owner_; }
    const PatchPlace& place() const { return place_; }
    const PatchFields& fields() const { return fields_; }
    float radius() const { return place_.cell * static_cast<float>(fields_.size) / 2; }
    float depth() const { return depth_; }
    float highest() const { return highest_; }
    /// Returns the greatest power that its source has had lately, W.
    float strength() const { return strength_; }
    /// Returns the share of its waves that other bodies feel. See `charge`.
    float coupling() const { return coupling_; }
    /// Returns true if a source at this place is clear of the rim.
    bool hasRoomAt(const MapPoint& place) const {
        return length(place - place_.center) < clearShare * radius();
    }
    /// Returns true if it has no waves yet.
    bool isEmpty() const { return highest_ == 0; }
    WakeGrid grid(const WaterBody& water) const;

    void start(WakeOwner owner, const PatchPlace& place);
    void startFading();
    void shift(const MapPoint& origin) { place_.center = place_.center - origin; }
    /// Sets the source of the next advance(). `strength` is its power.
    void feed(const WakeSource& source, const Hull& hull, float strength);
    /// The depth is within ± the radius. No height will pass `limit`. `energy` is the hollow's.
    void dig(const MapPoint& place, const Disturbance& hollow, float limit, float energy,
             float strength);
    /// Counts energy that other bodies have taken from these waves. When they have taken half of
    /// what the source has lost, they cease to feel the waves. So bodies cannot drive each other
    /// for ever, whatever the errors of the model are.
    void charge(float energy) { credit_ -= energy; }

    /// It may run on any thread.
    void advance(const WaterBody& water, float duration);
    void serialize(Archive& archive);

private:
    /// Moves with the current and the source, and describes that motion in `step`.
    void follow(const WaterBody& water, PatchStep& step);
    bool findBed(const WaterBody& water);
    void account(const PatchTotals& totals, const WaterBody& water, float duration);
    void serializeGrids(Archive& archive, float cell);

    Stage stage_ = Stage::Free;
    WakeOwner owner_ = 0;
    PatchPlace place_;
    float depth_ = 1;
    float highest_ = 0;
    float strength_ = 0;
    float energy_ = 0;  ///< The most that the waves have had lately, J.
    float credit_ = 0;  ///< What other bodies may still take, J.
    float coupling_ = 1;
    /// What the hull has lost lately, and what its source under way has given the waves, J.
    float loss_ = 0, wayWork_ = 0;
    float wayGain_ = 1;
    float fadeLeft_ = 0;  ///< s
    bool isFed_ = false;  ///< True from feed() to advance().
    WakeSource source_{};
    HullSegments segments_;
    PatchFields fields_;
};

}  // namespace bt_fluid::detail
