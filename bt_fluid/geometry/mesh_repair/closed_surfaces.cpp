#include "bt_fluid/geometry/mesh_repair/closed_surfaces.h"

#include <map>
#include <random>
#include <tuple>

namespace bt_fluid::detail {
namespace {

/// A sum that must be 0, as the factor of each unknown in it. No factor is 0.
using Equation = std::map<int, Residue>;

void addTerm(Equation& equation, int unknown, Residue factor) {
    const auto term = equation.try_emplace(unknown).first;
    term->second = term->second + factor;
    if (term->second.isZero()) equation.erase(term);
}

/// Sparse Gaussian elimination.
class Equations {
public:
    explicit Equations(std::size_t unknowns) : solvedFor_(unknowns) {}

    void add(Equation equation, Effort& effort) {
        while (!equation.empty() && !effort.exhausted()) {
            const auto [last, factor] = *equation.rbegin();
            Equation& known = solvedFor_[last];
            if (known.empty()) {
                const Residue scale = -factor.inverse();
                for (auto& term : equation) term.second = term.second * scale;
                known = std::move(equation);
                return;
            }
            effort.left -= std::int64_t(known.size());
            for (const auto& [unknown, its] : known) addTerm(equation, unknown, its * factor);
        }
    }

    std::vector<Residue> randomSolution() const {
        std::mt19937 random;  // The standard fixes its numbers, so every build agrees.
        std::vector<Residue> values(solvedFor_.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            Residue sum(solvedFor_[i].empty() ? std::int64_t(random()) : 0);
            for (const auto& [unknown, factor] : solvedFor_[i])
                sum = sum + factor * values[unknown];
            values[i] = sum;
        }
        return values;
    }

private:
    /// By their last unknown, whose factor is −1. Empty where it is free.
    std::vector<Equation> solvedFor_;
};

/// Each patch's place in a sweep across the mesh. In that order, equations stay short.
std::vector<int> ranksOf(const std::vector<Patch>& patches) {
    std::vector<std::tuple<double, int>> order;
    for (const Patch& patch : patches)
        order.emplace_back(dot(patch.middle, {1, 1e-2, 1e-4}), int(order.size()));
    std::sort(order.begin(), order.end());
    std::vector<int> ranks(patches.size());
    for (int rank = 0; rank < int(order.size()); ++rank) ranks[std::get<int>(order[rank])] = rank;
    return ranks;
}

}  // namespace

std::optional<std::vector<Residue>> closingWeights(const Patches& patches, Effort& effort) {
    const std::vector<int> ranks = ranksOf(patches.all());
    std::vector<Equation> atEdges;
    for (const Patches::Seam& seam : patches.seams()) {
        Equation equation;
        for (const auto& [patch, excess] : seam) addTerm(equation, ranks[patch], Residue(excess));
        if (!equation.empty()) atEdges.push_back(std::move(equation));
    }
    std::stable_sort(atEdges.begin(), atEdges.end(), [](const Equation& a, const Equation& b) {
        return a.rbegin()->first < b.rbegin()->first;
    });

    Equations equations(ranks.size());
    for (Equation& equation : atEdges) equations.add(std::move(equation), effort);
    if (effort.exhausted()) return {};
    const std::vector<Residue> byRank = equations.randomSolution();
    std::vector<Residue> weights;
    for (const int rank : ranks) weights.push_back(byRank[rank]);
    return weights;
}

}  // namespace bt_fluid::detail
