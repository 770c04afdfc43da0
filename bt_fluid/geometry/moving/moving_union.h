#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>

#include "bt_fluid/geometry/hull_grid.h"
#include "bt_fluid/geometry/moving/child_motion.h"
#include "bt_fluid/geometry/moving/facet_editor.h"
#include "bt_fluid/geometry/moving/polygon_cutter.h"
#include "bt_fluid/geometry/pieces.h"

namespace bt_fluid::detail {

/// The hull of a compound in which some children move.
///
/// The union of the other children, the fixed solid, is packed once. To place the moving pieces,
/// the few fixed facets that they touch are replaced by what is left of them, and the pieces' own
/// exposed faces are appended. The surface is then that of the full union, which is the reference.
///
/// What depends on the whole shape and is slow to find comes from the full union at a key pose:
/// the flow shape, the faces' added mass thickness and the lattice of each grid.
class MovingUnion {
public:
    /// `fixed` may be empty, and is the union of `fixedPieces`. The `child` of each moving piece
    /// is an index in the lists that the other methods take. No piece may be a ball.
    MovingUnion(const Solid& fixed, std::vector<Piece> fixedPieces, std::vector<Piece> movingPieces,
                float metersPerUnit);
    ~MovingUnion();
    MovingUnion(const MovingUnion&) = delete;
    MovingUnion& operator=(const MovingUnion&) = delete;

    /// Takes the children's `atKey`, and then their `placed`. It must be called first.
    void setKey(const std::vector<MovingChild>& children);
    /// Takes the children's `placed`. It does not allocate unless there are unusually many facets.
    void place(const std::vector<MovingChild>& children);

    /// Returns true if the children are so far from `placed` that the forces would show it.
    /// `poses` has those of all the compound's children.
    bool lags(const std::vector<MovingChild>& children, const std::vector<Placement>& poses) const;
    /// Returns true if the hull has become too unlike the one at the key.
    bool needsKey() const;

    const Hull& hull() const { return hull_; }
    /// Any thread may call this.
    const HullGrid& grid(float spacing);

private:
    struct Mover {
        Piece piece;  ///< At its child's `atSplit`, as are the next three.
        CuttingSolid solid;
        std::vector<FacetOf<float>> facets;
        std::vector<Point> corners;
        double area = 0;
    };
    /// The sums over facets that a Hull keeps.
    struct Sums {
        void add(const FacetOf<float>& facet, const Vec3& axis, float sign);

        double volume = 0, area = 0;
        Point volumeMoment;
        Sym6 addedMass{};
        AxialSumsOf<float> axial{};
    };
    struct Extent {
        void add(const Point& corner, const Point& centroid);

        Bounds bounds;
        double radiusSquare = 0, halfDiameterSquare = 0;
    };
    struct Grid;

    /// Replaces the fixed facets that the movers hide in part, and tells `note(facet, sign)` of
    /// each facet that comes or goes.
    template <class Note>
    void cutFixedFacets(FacetEditor& editor, const Note& note);
    void findExposedFacets();
    void updateMeasures(const Sums& sums);
    void updateGrid(Grid& grid);

    std::vector<Piece> fixedPieces_;
    Hull fixedHull_;
    std::vector<CuttingSolid> fixedSolids_;  ///< The largest come first, and leave fewer parts.
    std::vector<const CuttingSolid*> nearSolids_;
    std::vector<Mover> movers_;
    double tolerance_ = 0;
    float metersPerUnit_;

    Hull key_;  ///< The full union at the key, but with only the fixed facets.
    Sums fixedSums_;
    Extent fixedExtent_;

    Hull hull_;
    std::optional<FacetEditor> editor_;
    std::vector<FacetOf<float>> exposed_;  ///< The movers' share of the hull's facets.
    PolygonCutter cutter_;
    std::array<std::unique_ptr<Grid>, HullGrid::divisions.size()> grids_;
    std::array<std::atomic<bool>, HullGrid::divisions.size()> isGridPlaced_{};
    std::mutex placingGrid_;
};

}  // namespace bt_fluid::detail
