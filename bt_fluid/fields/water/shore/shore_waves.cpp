#include "bt_fluid/fields/water/shore/shore_waves.h"

#include <algorithm>
#include <cmath>

#include "bt_fluid/fields/water/shore/shoaling.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {

ShoreWaves::ShoreWaves() {
    for (WaveBank* bank : {&sets_[0].bank, &sets_[1].bank, &waiting_}) bank->reserve(maxWaves);
}

void ShoreWaves::build(const WaterBody& water, const std::vector<Wave>& leaving,
                       const std::vector<Wave>& coming, const std::vector<Wave>& waiting) {
    const SeaBed& bed = water.seaBed();
    meter_ = water.waters().meter();
    if (!grid_ || grid_->key != ShoreGrid::keyOf(bed, meter_)) {
        fields_.clear();
        grid_.emplace(bed, meter_);
    }
    corner_ = bed.origin() + grid_->corner;
    const MapPoint& spacing = grid_->spacing;
    recoveryPerCell_ = spacing * (1 / std::max(spacing.east * (grid_->columns - 1),
                                               spacing.north * (grid_->rows - 1)));

    const std::array<WaveBank*, 3> banks{&sets_[0].bank, &sets_[1].bank, &waiting_};
    const std::array<const std::vector<Wave>*, 3> lists{&leaving, &coming, &waiting};
    const auto fieldFor = [&](const WaveBank& bank) {
        const std::uint64_t key = WaveField::keyOf(*grid_, bank);
        return std::find_if(fields_.begin(), fields_.end(),
                            [&](const auto& field) { return field->key == key; });
    };
    std::ptrdiff_t kept = 1;
    for (std::size_t i = 0; i < banks.size(); ++i) {
        banks[i]->levelFrame = water.waters().levelFrame();
        banks[i]->depth = water.waveState().bank().depth;
        banks[i]->build({}, *lists[i], meter_);
        const auto found = fieldFor(*banks[i]);
        if (found == fields_.end()) continue;
        std::rotate(found, found + 1, fields_.end());
        ++kept;
    }
    for (const WaveBank* bank : banks) {
        if (bank->count() == 0 || fieldFor(*bank) != fields_.end()) continue;
        const auto size = static_cast<std::ptrdiff_t>(fields_.size());
        fields_.erase(fields_.begin(), fields_.end() - std::min(kept++, size));
        fields_.push_back(std::make_unique<WaveField>(*grid_, *bank));
    }
    for (Set& set : sets_) set.field = set.bank.count() > 0 ? fieldFor(set.bank)->get() : nullptr;
    sets_[1].first = static_cast<int>(sets_[0].bank.change.size());
    fillColumns();
}

void ShoreWaves::fillColumns() {
    columns_ = {};
    slopeStep_ = static_cast<float>(std::min(grid_->spacing.east, grid_->spacing.north) / 8);
    columns_.waveNumber.fill(1);
    columns_.deepWaveNumber.fill(1);
    for (const Set& set : sets_) {
        for (std::size_t wave = 0; wave < set.bank.terms.size(); ++wave) {
            const WaveTerm& term = set.bank.terms[wave];
            const std::size_t i = static_cast<std::size_t>(set.first) + wave;
            slopeStep_ = std::min(slopeStep_, set.bank.wavelength[wave] / 128);
            columns_.turnsEast[i] = term.turnsEast;
            columns_.turnsNorth[i] = term.turnsNorth;
            columns_.swayEast[i] = term.swayEast;
            columns_.swayNorth[i] = term.swayNorth;
            columns_.steepness[i] = set.bank.steepness[wave];
            columns_.omega[i] = term.omega;
            columns_.waveNumber[i] = term.waveNumber;
            columns_.deepWaveNumber[i] = deepWaveNumberOf(set.bank, wave);
        }
    }
}

float ShoreWaves::greatestGain() const {
    float greatest = 1;
    for (const Set& set : sets_) {
        if (set.field != nullptr) greatest = std::max(greatest, set.field->greatestGain);
    }
    return greatest;
}

double ShoreWaves::shortening() const {
    double least = 1;
    for (const Set& set : sets_) {
        if (set.field == nullptr) continue;
        const float k = set.bank.meanWaveNumber;
        const auto breaking = static_cast<float>(combinedAmplitudeOf(set.bank) / breakingAmplitude);
        const float deep = k * std::tanh(k * set.bank.depth);
        const Shoaling local =
            Shoaling::at(std::max(deep * std::max(breaking, grid_->shallowest), 1e-6F));
        least = std::min<double>(least, k / (deep * local.waveNumber));
    }
    // Any shorter waves are low, and are not worth sampling every hull in the water so closely.
    return std::max(least, 1.0 / 3);
}

float ShoreWaves::energyShareAt(const MapPoint& place, float fade) const {
    const MapPoint wanted = onGrid(place);
    if (!std::isfinite(wanted.east + wanted.north)) return 0;
    const double column = std::clamp<double>(wanted.east, 0, grid_->columns - 1);
    const double row = std::clamp<double>(wanted.north, 0, grid_->rows - 1);
    const double beyond = std::min(length({(wanted.east - column) * recoveryPerCell_.east,
                                           (wanted.north - row) * recoveryPerCell_.north}),
                                   1.0);
    // The mean force that this serves is slight, so the nearest node is enough.
    const auto node = static_cast<int>(std::lround(row) * grid_->columns + std::lround(column));
    double local = 0;
    double open = 0;
    for (const Set& set : sets_) {
        for (std::size_t i = 0; i < set.bank.terms.size(); ++i) {
            const double amplitude = set.bank.change[i] * (&set == sets_.data() ? 1 - fade : fade);
            const double gain = set.field->at(node)[i] * (1 - beyond) + beyond;
            local += amplitude * amplitude * gain * gain;
            open += amplitude * amplitude;
        }
    }
    return open > 0 ? static_cast<float>(local / open) : 0;
}

}  // namespace bt_fluid::detail
