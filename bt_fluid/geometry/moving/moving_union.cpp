#include "bt_fluid/geometry/moving/moving_union.h"

#include "bt_fluid/geometry/added_mass_thickness.h"
#include "bt_fluid/geometry/union.h"

namespace bt_fluid::detail {
namespace {

#include "bt_fluid/geometry/plane_sums.inc"

/// The movers are placed again when they may have swept this share of the hull's volume, or when
/// one has moved by this share of its own size.
constexpr double sweptShare = 5e-4;
constexpr double travelShare = 0.03;
/// A new key is needed when a term of the faces' added mass has changed by the first share of the
/// large terms or, in translation, by the second of its own size, or when the hull reaches out of
/// the key's box by the third share of its diagonal.
constexpr float keyMassShare = 0.03F;
constexpr float keyOwnMassShare = 0.06F;
constexpr double keyReachShare = 0.1;

Placement fromSplit(const MovingChild& child, const Placement& pose) {
    return pose * inverseOf(child.atSplit);
}

bool differs(const Sym3& now, const Sym3& then, float ownShare) {
    const float large = 0.25F * trace(then);
    const auto allowedFor = [&](float term) {
        return min(keyMassShare * max(term, large), ownShare * max(term, 0.05F * large));
    };
    const Vec3 scale{allowedFor(then.xx), allowedFor(then.yy), allowedFor(then.zz)};
    const Sym3 change = now - then;
    const auto exceeds = [](float term, float first, float second) {
        return abs(term) > sqrt(first) * sqrt(second);
    };
    return exceeds(change.xx, scale.x, scale.x) || exceeds(change.yy, scale.y, scale.y) ||
           exceeds(change.zz, scale.z, scale.z) || exceeds(change.xy, scale.x, scale.y) ||
           exceeds(change.xz, scale.x, scale.z) || exceeds(change.yz, scale.y, scale.z);
}

/// Returns the space that belongs to each cell of a whole lattice. The outer cells also have the
/// space beyond them.
std::vector<Bounds> spacesOfCells(const HullGrid& grid) {
    constexpr double far = 1e30;
    const Point step = widened(grid.cellSize);
    const Point first = widened(grid.cells.front().center);
    const Point last = widened(grid.cells.back().center);
    std::vector<Bounds> spaces;
    for (const HullGrid::Cell& cell : grid.cells) {
        const auto side = [&](int axis, double half) {
            const auto slabAt = [&](const Point& p) {
                return std::round((p[axis] - first[axis]) / step[axis]);
            };
            const double place = slabAt(widened(cell.center)) + half;
            return place < 0 ? -far : place > slabAt(last) ? far : first[axis] + place * step[axis];
        };
        spaces.push_back({{side(0, -0.5), side(1, -0.5), side(2, -0.5)},
                          {side(0, 0.5), side(1, 0.5), side(2, 0.5)}});
    }
    return spaces;
}

}  // namespace

struct MovingUnion::Grid {
    Grid(const Hull& key, std::size_t fineness, std::size_t expectedFacets)
        : grid(gridOf(key, fineness, GridCells::All)), spaces(spacesOfCells(grid)) {
        editors.reserve(grid.cells.size());
        for (HullGrid::Cell& cell : grid.cells) editors.emplace_back(cell.pieces, expectedFacets);
        isEdited.resize(grid.cells.size());
    }

    HullGrid grid;
    std::vector<Bounds> spaces;
    std::vector<FacetEditor> editors;
    std::vector<bool> isEdited;
};

void MovingUnion::Sums::add(const FacetOf<float>& facet, const Vec3& axis, float sign) {
    const FaceOf<float>& face = facet.whole;
    const float signedArea = sign * face.area;
    // The facet is the base of a cone whose tip is the origin.
    const double cone = double(signedArea) * facet.plane.offset / 3;
    volume += cone;
    volumeMoment += widened(centerOf(facet)) * (0.75 * cone);
    area += signedArea;
    addedMass += faceAddedMassOf(facet.plane, face, facet.addedThickness * signedArea);
    addAxial(dot(facet.plane.normal, axis), signedArea, signedArea, axial);
}

void MovingUnion::Extent::add(const Point& corner, const Point& centroid) {
    bounds.add(corner);
    radiusSquare = std::max(radiusSquare, dot(corner, corner));
    halfDiameterSquare = std::max(halfDiameterSquare, dot(corner - centroid, corner - centroid));
}

MovingUnion::MovingUnion(const Solid& fixed, std::vector<Piece> fixedPieces,
                         std::vector<Piece> movingPieces, float metersPerUnit)
    : fixedPieces_(std::move(fixedPieces)), metersPerUnit_(metersPerUnit) {
    Bounds bounds;
    if (!fixed.parts.empty()) fixedHull_ = hullOf(fixed, FlowAround::NotNeeded);
    std::vector<std::pair<double, std::size_t>> bySize;
    bySize.reserve(fixedPieces_.size());
    for (const Piece& piece : fixedPieces_)
        bySize.emplace_back(-boundsOf(piece.surface).diagonal(), bySize.size());
    std::sort(bySize.begin(), bySize.end());
    fixedSolids_.reserve(bySize.size());
    for (const auto& each : bySize)
        bounds.add(fixedSolids_.emplace_back(fixedPieces_[each.second].surface).bounds());
    nearSolids_.reserve(fixedSolids_.size());
    std::size_t facetCount = 0;
    for (Piece& piece : movingPieces) {
        const Hull own = hullOf(Solid{{Part{piece.surface}}, {}}, FlowAround::NotNeeded);
        CuttingSolid solid(piece.surface);
        bounds.add(solid.bounds());
        Mover& mover =
            movers_.emplace_back(Mover{std::move(piece), std::move(solid), {}, {}, own.area});
        for (std::size_t i = 0; i < own.facetCount; ++i) mover.facets.push_back(own.facet(i));
        for (std::size_t i = 0; i < own.cornerCount; ++i)
            mover.corners.push_back(widened(fromColumns(own.corners, i)));
        facetCount += own.facetCount;
    }
    tolerance_ = bounds.noise();
    exposed_.reserve(128 + 4 * facetCount);
}

MovingUnion::~MovingUnion() = default;

void MovingUnion::setKey(const std::vector<MovingChild>& children) {
    std::vector<Piece> pieces = fixedPieces_;
    for (Mover& mover : movers_) {
        const MovingChild& child = children[mover.piece.child];
        mover.solid.place(fromSplit(child, child.atKey));
        pieces.push_back({placed(mover.piece.surface, mover.solid.placement()), {}, {}});
    }
    Result<Solid> whole = unionOf(pieces);
    if (!whole) {
        // The flow round pieces that are too tangled to merge is that of them all, overlap and all.
        Solid loose;
        for (Piece& piece : pieces) loose.parts.push_back({std::move(piece.surface)});
        whole = std::move(loose);
    }
    key_ = hullOf(*whole);
    key_.flowShape.metersPerUnit = metersPerUnit_;
    key_.half.clear();

    AddedMassThickness thickness(*whole);
    std::vector<FacetOf<float>> facets;
    facets.reserve(fixedHull_.facetCount);
    fixedSums_ = {};
    for (std::size_t i = 0; i < fixedHull_.facetCount; ++i) {
        FacetOf<float>& facet = facets.emplace_back(fixedHull_.facet(i));
        facet.addedThickness = float(thickness.along(widened(facet.plane.normal)));
        fixedSums_.add(facet, key_.flowShape.axis, 1);
    }
    std::size_t cornerCount = fixedHull_.cornerCount;
    for (Mover& mover : movers_) {
        cornerCount += mover.corners.size();
        for (FacetOf<float>& facet : mover.facets) {
            facet.addedThickness =
                float(thickness.along(mover.solid.placedNormal(widened(facet.plane.normal))));
        }
    }
    HullPieces packed;
    packed.pack(std::move(facets), {});
    static_cast<HullPieces&>(key_) = std::move(packed);
    key_.corners = fixedHull_.corners;
    key_.corners.resize((cornerCount + widestLaneCount - 1) / widestLaneCount);
    key_.cornerCount = cornerCount;
    fixedExtent_ = {};
    for (std::size_t i = 0; i < fixedHull_.cornerCount; ++i) {
        fixedExtent_.add(widened(fromColumns(key_.corners, i)),
                         widened(key_.volumeMoment) / key_.volume);
    }

    hull_ = key_;
    hull_.round.reset();
    editor_.emplace(hull_, 4 * exposed_.capacity());
    for (std::unique_ptr<Grid>& grid : grids_) grid.reset();
    place(children);
}

template <class Note>
void MovingUnion::cutFixedFacets(FacetEditor& editor, const Note& note) {
    for (const Mover& near : movers_) {
        editor.replaceNear(near.solid.bounds().grown(tolerance_), [&](const FacetOf<float>& facet) {
            const Point normal = widened(facet.plane.normal);
            cutter_.start(cornersOf(facet), normal, tolerance_);
            for (const Mover& mover : movers_) cutter_.subtract(mover.solid, false);
            if (cutter_.isWhole()) return false;
            note(facet, -1.0F);
            cutter_.forEachQuad([&](const Quad& quad) {
                const FacetOf<float> part = facetOf(quad, normal, facet.addedThickness);
                editor.append(part);
                note(part, 1.0F);
            });
            return true;
        });
    }
}

void MovingUnion::findExposedFacets() {
    exposed_.clear();
    for (const Mover& mover : movers_) {
        const Bounds reach = mover.solid.bounds().grown(tolerance_);
        nearSolids_.clear();
        for (const CuttingSolid& solid : fixedSolids_) {
            if (reach.overlaps(solid.bounds())) nearSolids_.push_back(&solid);
        }
        for (const FacetOf<float>& facet : mover.facets) {
            Quad corners = cornersOf(facet);
            for (Point& corner : corners) corner = mover.solid.placement()(corner);
            const Point normal = mover.solid.placedNormal(widened(facet.plane.normal));
            cutter_.start(corners, normal, tolerance_);
            for (const CuttingSolid* solid : nearSolids_) cutter_.subtract(*solid, true);
            for (const Mover& other : movers_) {
                if (&other != &mover && reach.overlaps(other.solid.bounds()))
                    cutter_.subtract(other.solid, &other < &mover);
            }
            cutter_.forEachQuad([&](const Quad& quad) {
                exposed_.push_back(facetOf(quad, normal, facet.addedThickness));
            });
        }
    }
}

void MovingUnion::place(const std::vector<MovingChild>& children) {
    for (Mover& mover : movers_) {
        const MovingChild& child = children[mover.piece.child];
        mover.solid.place(fromSplit(child, child.placed));
    }
    Sums sums = fixedSums_;
    const auto note = [&](const FacetOf<float>& facet, float sign) {
        sums.add(facet, key_.flowShape.axis, sign);
    };
    editor_->revert();
    cutFixedFacets(*editor_, note);
    findExposedFacets();
    for (const FacetOf<float>& facet : exposed_) {
        editor_->append(facet);
        note(facet, 1);
    }
    updateMeasures(sums);
    editor_->finish(hull_.bounds());
    for (std::atomic<bool>& isPlaced : isGridPlaced_)
        isPlaced.store(false, std::memory_order_relaxed);
}

void MovingUnion::updateMeasures(const Sums& sums) {
    // A hidden corner is inside the union, so it changes none of the extremes.
    Extent extent = fixedExtent_;
    const Point centroid = widened(key_.volumeMoment) / key_.volume;
    std::size_t count = fixedHull_.cornerCount;
    for (const Mover& mover : movers_) {
        for (const Point& given : mover.corners) {
            const Point corner = mover.solid.placement()(given);
            extent.add(corner, centroid);
            putInColumns(hull_.corners, count++, narrowed(corner));
        }
    }
    for (const Vec3 spare = fromColumns(hull_.corners, 0); count % widestLaneCount != 0; ++count)
        putInColumns(hull_.corners, count, spare);

    hull_.volume = float(std::max(sums.volume, 1e-3 * key_.volume));
    hull_.volumeMoment = narrowed(sums.volumeMoment);
    hull_.area = float(sums.area);
    hull_.facetAddedMass = sums.addedMass;
    hull_.facetAxialSums = sums.axial;
    hull_.radius = hull_.turnRadius = float(std::sqrt(extent.radiusSquare));
    hull_.diameter = float(2 * std::sqrt(extent.halfDiameterSquare));
    hull_.boxCenter = narrowed(extent.bounds.center());
    hull_.boxHalfExtents = narrowed((extent.bounds.high - extent.bounds.low) / 2);
}

bool MovingUnion::lags(const std::vector<MovingChild>& children,
                       const std::vector<Placement>& poses) const {
    double swept = 0;
    for (const Mover& mover : movers_) {
        const MovingChild& child = children[mover.piece.child];
        const Placement now = fromSplit(child, poses[child.index]);
        double square = 0;
        forEachCorner(mover.solid.givenBounds(), [&](const Point& corner) {
            const Point move = now(corner) - mover.solid.placement()(corner);
            square = std::max(square, dot(move, move));
        });
        const double travel = std::sqrt(square);
        if (travel > travelShare * mover.solid.givenBounds().diagonal()) return true;
        swept += travel * mover.area / 2;
    }
    return swept > sweptShare * hull_.volume;
}

bool MovingUnion::needsKey() const {
    const Bounds allowed = key_.bounds().grown(keyReachShare * key_.bounds().diagonal());
    const Bounds now = hull_.bounds();
    return !allowed.overlaps({now.low, now.low}) || !allowed.overlaps({now.high, now.high}) ||
           differs(hull_.facetAddedMass.linear, key_.facetAddedMass.linear, keyOwnMassShare) ||
           differs(hull_.facetAddedMass.angular, key_.facetAddedMass.angular, 1);
}

void MovingUnion::updateGrid(Grid& grid) {
    for (std::size_t i = 0; i < grid.editors.size(); ++i) {
        const Bounds space = grid.spaces[i].grown(2 * tolerance_);
        const bool isReached = std::any_of(movers_.begin(), movers_.end(), [&](const Mover& mover) {
            return space.overlaps(mover.solid.bounds());
        });
        if (!isReached && !grid.isEdited[i]) continue;
        grid.isEdited[i] = isReached;
        FacetEditor& editor = grid.editors[i];
        editor.revert();
        if (isReached) cutFixedFacets(editor, [](const FacetOf<float>&, float) {});
        for (std::size_t k = 0; isReached && k < exposed_.size(); ++k) {
            const FacetOf<float>& facet = exposed_[k];
            const Quad corners = cornersOf(facet);
            if (!space.overlaps(boundsOf(corners))) continue;
            const Point normal = widened(facet.plane.normal);
            cutter_.start(corners, normal, tolerance_);
            cutter_.keepWithin(grid.spaces[i]);
            if (cutter_.isWhole()) {
                editor.append(facet);
                continue;
            }
            cutter_.forEachQuad([&](const Quad& quad) {
                editor.append(facetOf(quad, normal, facet.addedThickness));
            });
        }
        editor.finish(hull_.bounds());
    }
}

const HullGrid& MovingUnion::grid(float spacing) {
    const std::size_t fineness = finenessFor(key_, spacing);
    std::unique_ptr<Grid>& grid = grids_[fineness];
    if (!isGridPlaced_[fineness]) {
        const std::lock_guard lock(placingGrid_);
        if (!isGridPlaced_[fineness]) {
            if (!grid) grid = std::make_unique<Grid>(key_, fineness, exposed_.capacity());
            updateGrid(*grid);
        }
        isGridPlaced_[fineness] = true;
    }
    return grid->grid;
}

}  // namespace bt_fluid::detail
