#include "bt_fluid/geometry/panel_kernel.h"

#include "bt_fluid/geometry/coarse_panels.h"
#include "bt_fluid/geometry/hull.h"
#include "bt_fluid/geometry/thin_walls.h"
#include "tests/aboard/hulls.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/reference_panels.h"

namespace bt_fluid::testing {
namespace {

std::vector<detail::Panel> panelsOfShape(const Shape& shape) {
    const detail::Solid solid = *detail::solidOf(*shape);
    const detail::Hull hull = detail::hullOf(solid, detail::FlowAround::NotNeeded);
    std::vector<detail::FacetOf<float>> facets(hull.facetCount);
    for (std::size_t i = 0; i < hull.facetCount; ++i) facets[i] = hull.facet(i);
    const detail::Moments moments = volumeMoments(solid);
    const detail::PrincipalAxes covariance(moments.spread() * (1 / moments.amount));
    return coarsePanelsOf(facets, moments.centroid(), covariance, moments.amount);
}

void expectAsReference(const std::vector<detail::Panel>& panels) {
    // On a regular mesh some panels are just 4 radii apart, and rounding would pick their formula.
    constexpr double nearRange = 3.9;
    const detail::SquareMatrix<6> plain = addedMassOfPanels(panels, nearRange);
    const detail::SquareMatrix<6> tuned = addedMassOfPanelsInLanes(panels, nearRange);
    for (std::size_t i = 0; i < 6; ++i) {
        for (std::size_t j = 0; j < 6; ++j)
            EXPECT_NEAR(tuned[i][j], plain[i][j], 1e-3 * std::sqrt(plain[i][i] * plain[j][j]));
    }
    onEachInstructionSet([&] { EXPECT_EQ(addedMassOfPanelsInLanes(panels, nearRange), tuned); });
}

TEST(PanelKernel, MatchesThePlainMethodOnConvexHulls) {
    for (int seed = 1; seed <= 4; ++seed) {
        auto hull = std::make_shared<btConvexHullShape>();
        for (int i = 1; i <= 16; ++i) {
            const double t = i * i * seed;
            hull->addPoint(
                vec(0.8 * std::sin(t), 0.4 * std::sin(1.7 * t), 0.6 * std::sin(2.9 * t)));
        }
        expectAsReference(panelsOfShape(hull));
    }
}

// The thinner a solid is, the more slowly the iteration converges.
TEST(PanelKernel, MatchesThePlainMethodOnAThinSolid) {
    for (const double t : {0.05, 0.01})
        expectAsReference(
            panelsOfShape(compound({{box(2, t, 1), at(0, 0, 0)}, {box(1, t, 2), at(0.5, 0, 0)}})));
}

TEST(PanelKernel, MatchesThePlainMethodOnSlivers) {
    const Shape cube = box(1, 1, 1);
    expectAsReference(panelsOfShape(compound({{cube, at(0, 0, 0)},
                                              {cube, at(0.7, 0.001, 0.0003)},
                                              {cube, at(0, 0.9, 0, vec(0, 1, 0), 0.2)},
                                              {box(3, 0.2, 0.2), at(0, 0, 0, vec(1, 2, 3), 40)}})));
}

TEST(PanelKernel, MatchesThePlainMethodOnSheets) {
    std::vector<std::pair<Shape, btTransform>> boat = Tub().planks();
    for (int withBox = 0; withBox < 2; ++withBox) {
        std::vector<detail::Panel> panels = panelsOfShape(compound(boat));
        ASSERT_TRUE(replaceThinWalls(panels, 0.1));
        expectAsReference(panels);
        boat.emplace_back(box(0.8, 0.8, 0.8), at(1, 0.2, 0));
    }
}

}  // namespace
}  // namespace bt_fluid::testing
