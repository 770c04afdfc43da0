#include <gtest/gtest.h>

#include <algorithm>

#include "tests/geometry/specimens.h"

namespace bt_fluid::testing {
namespace {

constexpr Point low{1, -1, 0.5};
constexpr Point high{4, 0, 2.5};
constexpr double crateArea = 22;

Surface crate(int cells = 3) {
    return boxTriangles(low, high, cells);
}

Surface without(Surface surface, const std::function<bool(const Point&)>& isRemoved) {
    const auto removed = [&](const auto& t) { return isRemoved((t[0] + t[1] + t[2]) / 3); };
    surface.erase(std::remove_if(surface.begin(), surface.end(), removed), surface.end());
    return surface;
}

Surface deckless(const Surface& surface) {
    return without(surface, [](const Point& p) { return p.y == high.y; });
}

Surface quad(const Point& a, const Point& b, const Point& c, const Point& d) {
    return {{a, b, c}, {a, c, d}};
}

/// Each quad again, reversed, and so split along its other diagonal.
Surface twoSidedQuads(const Surface& surface) {
    Surface both;
    for (std::size_t i = 0; i < surface.size(); i += 2) {
        const auto& [a, b, c] = surface[i];
        const Point& d = surface[i + 1][2];
        both = both + quad(a, b, c, d) + quad(d, c, b, a);
    }
    return both;
}

/// Each side has its own number of cells, so that every seam is full of T-junctions.
Surface patchwork() {
    Surface surface;
    for (int side = 0; side < 6; ++side) {
        const Surface all = crate(side + 1);
        const auto count = std::ptrdiff_t(all.size() / 6);
        surface.insert(surface.end(), all.begin() + side * count, all.begin() + (side + 1) * count);
    }
    return surface;
}

void expectCrate(const Surface& surface, double tolerance = exactShape) {
    const Shape shape = meshShape(surface);
    expectTrueSolid({"crate", shape, boxOracle(low, high), tolerance, tolerance});
    EXPECT_NEAR(exposedAreaOf(shape) / crateArea, 1, tolerance);
}

TEST(Mesh, InsideOut) {
    expectCrate(insideOut(crate()));
}
TEST(Mesh, WoundAtRandom) {
    expectCrate(ShapeDice().jumbled(crate()));
}
TEST(Mesh, EveryFaceTwice) {
    expectCrate(crate() + crate());
}
TEST(Mesh, TwoSided) {
    expectCrate(ShapeDice().jumbled(crate() + insideOut(crate())));
}
TEST(Mesh, TwoSidedWithOtherDiagonals) {
    expectCrate(twoSidedQuads(crate()));
}
TEST(Mesh, TJunctions) {
    expectCrate(ShapeDice().jumbled(patchwork()));
}
TEST(Mesh, NoDeck) {
    expectCrate(insideOut(deckless(crate())));
}
TEST(Mesh, NoDeckAndTwoSided) {
    expectCrate(twoSidedQuads(deckless(crate())));
}
TEST(Mesh, NoDeckAndTJunctions) {
    expectCrate(deckless(patchwork()));
}
TEST(Mesh, HundredThousandTriangles) {
    expectCrate(crate(92));
}

TEST(Mesh, DegenerateFaces) {
    const Point along{high.x, low.y, low.z};
    expectCrate(crate() +
                Surface{{low, low, low}, {low, high, high}, {low, (low + along) / 2, along}});
}

TEST(Mesh, HolesEverywhere) {
    ShapeDice dice;
    const auto isHole = [&](const Point& p) {
        const Point d = p - (low + high) / 2;
        const int nearSides =
            (std::abs(d.x) > 1.3) + (std::abs(d.y) > 0.43) + (std::abs(d.z) > 0.87);
        return nearSides == 1 && dice.below(6) == 0;
    };
    expectCrate(without(crate(20), isHole));
}

TEST(Mesh, SeamsThatDoNotQuiteMeet) {
    ShapeDice dice;
    Surface surface = crate();
    for (auto& triangle : surface) {
        for (Point& corner : triangle) corner += dice.within(1e-4);
    }
    expectCrate(surface, 1e-3);
}

TEST(Mesh, FinsAndFlagsHaveNoVolume) {
    const Surface keel = quad(low, {high.x, low.y, low.z}, {4, -2, 0}, {1, -2, 0});
    const Surface flag = quad({2, 1, 1}, {3, 1, 1}, {3, 2, 1}, {2, 2, 1});
    expectCrate(crate(1) + keel + flag);
    expectCrate(deckless(crate()) + keel + flag);
}

TEST(Mesh, BulkheadsDoNotShow) {
    const Surface bays = boxTriangles(low, {2, 0, 2.5}, 2) +
                         boxTriangles({2, -1, 0.5}, {3, 0, 2.5}, 2) +
                         boxTriangles({3, -1, 0.5}, high, 2);
    expectCrate(ShapeDice().jumbled(bays));
    expectCrate(deckless(bays));
}

TEST(Mesh, ASealedCavityKeepsTheWaterOut) {
    expectCrate(crate() + insideOut(boxTriangles({2, -0.8, 1}, {3, -0.2, 2})));
}

TEST(Mesh, AnLShapedDeckIsCappedWithinItsRim) {
    const Surface cells = boxTriangles({0, -1, 0}, {1, 0, 1}) +
                          boxTriangles({1, -1, 0}, {4, 0, 1}) + boxTriangles({0, -1, 1}, {1, 0, 4});
    const Shape shape = meshShape(deckless(cells));
    EXPECT_NEAR(*volumeOf(*shape), 7, 1e-5);
    EXPECT_NEAR(exposedAreaOf(shape), 2 * 7 + 16, 1e-5);
}

TEST(Mesh, ADeckWithSheerIsSpannedAcrossTheBeam) {
    Surface hull = deckless(boxTriangles({-10, -1, -1}, {10, 0, 1}, 20));
    for (auto& triangle : hull) {
        for (Point& p : triangle) p.y += (p.y + 1) * p.x * p.x / 100;
    }
    // The sheer adds a third of its height at the ends, over the whole deck.
    EXPECT_NEAR(*volumeOf(*meshShape(hull)) / (40 + 40.0 / 3), 1, 0.01);
}

TEST(Mesh, ATubeThatPassesThroughItselfCountsTheCrossingOnce) {
    // A square tube, 1 wide, along a path that crosses its own start at right angles. It is 1 high
    // at first, and from the second bend on either higher or flush.
    struct Station {
        Point middle, sideways;
        double height;
    };
    std::array<Station, 5> path{{{{-2, 0, 0}, {0, 0, 0.5}, 1},
                                 {{3, 0, 0}, {-0.5, 0, 0.5}, 1},
                                 {{3, 0, 3}, {-0.5, 0, -0.5}, 2},
                                 {{0, 0, 3}, {0.5, 0, -0.5}, 2},
                                 {{0, 0, -2}, {0.5, 0, 0}, 2}}};
    const auto tube = [&](std::size_t first, std::size_t last) {
        const auto corner = [&](std::size_t station, int k) {
            const auto& [middle, sideways, height] = path[station];
            return middle + sideways * (k % 4 < 2 ? 1 : -1) +
                   Point{0, (k + 1) % 4 < 2 ? height : -height, 0} / 2;
        };
        Surface walls;
        for (std::size_t i = first; i < last; ++i) {
            for (int k = 0; k < 4; ++k) {
                walls = walls + quad(corner(i, k), corner(i, k + 1), corner(i + 1, k + 1),
                                     corner(i + 1, k));
            }
        }
        return *volumeOf(*meshShape(walls));
    };
    EXPECT_NEAR(tube(0, 4), tube(0, 2) + tube(2, 4) - 1, 1e-4);
    for (Station& station : path) station.height = 1;
    EXPECT_NEAR(tube(0, 4), 5 + 3 + 3 + 5 - 1, 1e-4);
}

TEST(Mesh, ALobeThatIsInsideOutCountsToo) {
    // An open-ended prism on a figure of eight, whose strokes cross at a corner of one.
    const std::array<Point, 5> outline{{{2, 2, 0}, {2, -2, 0}, {0, 0, 0}, {-1, 1, 0}, {-1, -1, 0}}};
    const Point along{0, 0, 1};
    Surface walls;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Point& next = outline[(i + 1) % outline.size()];
        walls = walls + quad(outline[i], next, next + along, outline[i] + along);
    }
    EXPECT_NEAR(*volumeOf(*meshShape(walls)), 4 + 1, 1e-4);
}

TEST(Mesh, AFanOfThreeTrianglesIsNoTwoSidedQuad) {
    // Two pyramids overlap, and share that base.
    const Point a{0, 0, 0}, b{2, 0, 0}, c{0, 2, 0}, middle{0.5, 0.5, 0};
    Surface surface{{a, b, middle}, {b, c, middle}, {c, a, middle}};
    for (const Point& tip : {Point{0, 0, 3}, Point{2, 2, 3}})
        surface = surface + Surface{{a, b, tip}, {b, c, tip}, {c, a, tip}};
    const auto pyramid = [&](const Point& tip) {
        return meshShape({{a, b, c}, {a, b, tip}, {b, c, tip}, {c, a, tip}});
    };
    const Shape both =
        compound({{pyramid({0, 0, 3}), at(0, 0, 0)}, {pyramid({2, 2, 3}), at(0, 0, 0)}});
    EXPECT_NEAR(*volumeOf(*meshShape(surface)), *volumeOf(*both), 1e-4);
}

TEST(Mesh, ReadsShortIndicesDoubleVerticesAndSeveralParts) {
    const std::array<double, 12> vertices{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 6};
    const std::array<std::uint16_t, 12> indices{0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3};
    btTriangleIndexVertexArray mesh;
    for (const int first : {0, 6}) {
        btIndexedMesh part;
        part.m_numTriangles = 2;
        part.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(&indices[first]);
        part.m_triangleIndexStride = 3 * sizeof(std::uint16_t);
        part.m_numVertices = 4;
        part.m_vertexBase = reinterpret_cast<const unsigned char*>(vertices.data());
        part.m_vertexStride = 3 * sizeof(double);
        part.m_vertexType = PHY_DOUBLE;
        mesh.addIndexedMesh(part, PHY_SHORT);
    }
    EXPECT_NEAR(*volumeOf(btBvhTriangleMeshShape(&mesh, true)), 1, 1e-6);
}

TEST(Mesh, FloatsWhenItsInterfaceGivesNoCountOfVertices) {
    std::array<btScalar, 12> vertices{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 6};
    std::array<int, 12> indices{0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3};
    btTriangleIndexVertexArray mesh(4, indices.data(), 3 * sizeof(int), 0, vertices.data(),
                                    3 * sizeof(btScalar));
    const btBvhTriangleMeshShape shape(&mesh, true);
    Pool pool;
    const Floater& wedge = pool.addFloating(box(1, 1, 6), Kilograms{400}, at(0, 0, 0), {&shape});
    wedge.body.setAngularFactor(0);  // Its centre of mass is at a corner.
    pool.run(Seconds{60});
    EXPECT_NEAR(wedge.volume(), 1, 1e-6);
    EXPECT_NEAR(wedge.submergedVolume(), 0.4, 0.002);

    indices[4] = -1;
    EXPECT_NE(volumeOf(shape).error().find("uses vertex -1"), std::string::npos);
}

}  // namespace
}  // namespace bt_fluid::testing
