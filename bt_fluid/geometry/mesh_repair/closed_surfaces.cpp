#include "bt_fluid/geometry/mesh_repair/closed_surfaces.h"

#include <map>
#include <random>
#include <tuple>

namespace bt_fluid::detail {
namespace {

/// A linear sum that must be 0, stored as the nonzero coefficient of each unknown.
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

    void add(Equation equation, WorkBudget& budget) {
        while (!equation.empty() && !budget.exhausted()) {
            const auto [last, factor] = *equation.rbegin();
            Equation& known = solvedFor_[last];
            if (known.empty()) {
                const Residue scale = -factor.inverse();
                for (auto& term : equation) term.second = term.second * scale;
                known = std::move(equation);
                return;
            }
            budget.left -= std::int64_t(known.size());
            for (const auto& [unknown, coefficient] : known)
                addTerm(equation, unknown, coefficient * factor);
        }
    }

    std::vector<Residue> randomSolution() const {
        std::mt19937 random;  // The C++ standard fixes its sequence, so all builds agree.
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
    /// Indexed by the last unknown, whose coefficient is −1. It is empty for a free unknown.
    std::vector<Equation> solvedFor_;
};

/// Returns each group's rank along an axis of the mesh. In that order, the equations stay short.
std::vector<int> ranksOf(const std::vector<FaceGroup>& groups) {
    std::vector<std::tuple<double, int>> order;
    for (const FaceGroup& group : groups)
        order.emplace_back(dot(group.middle, {1, 1e-2, 1e-4}), int(order.size()));
    std::sort(order.begin(), order.end());
    std::vector<int> ranks(groups.size());
    for (int rank = 0; rank < int(order.size()); ++rank) ranks[std::get<int>(order[rank])] = rank;
    return ranks;
}

}  // namespace

std::optional<std::vector<Residue>> closingWeights(const FaceGroups& groups, WorkBudget& budget) {
    const std::vector<int> ranks = ranksOf(groups.all());
    std::vector<Equation> atEdges;
    for (const FaceGroups::Seam& seam : groups.seams()) {
        Equation equation;
        for (const auto& [group, excess] : seam) addTerm(equation, ranks[group], Residue(excess));
        if (!equation.empty()) atEdges.push_back(std::move(equation));
    }
    std::stable_sort(atEdges.begin(), atEdges.end(), [](const Equation& a, const Equation& b) {
        return a.rbegin()->first < b.rbegin()->first;
    });

    Equations equations(ranks.size());
    for (Equation& equation : atEdges) equations.add(std::move(equation), budget);
    if (budget.exhausted()) return {};
    const std::vector<Residue> byRank = equations.randomSolution();
    std::vector<Residue> weights;
    for (const int rank : ranks) weights.push_back(byRank[rank]);
    return weights;
}

}  // namespace bt_fluid::detail
