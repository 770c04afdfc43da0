#include "bt_fluid/geometry/pieces.h"

#include <BulletCollision/CollisionShapes/btBox2dShape.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btConeShape.h>
#include <BulletCollision/CollisionShapes/btConvex2dShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btMultiSphereShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btUniformScalingShape.h>
#include <hwy/base.h>

#include <algorithm>
#include <map>
#include <string>

#include "bt_fluid/geometry/bullet_shapes.h"
#include "bt_fluid/geometry/convex.h"
#include "bt_fluid/geometry/mesh_repair/shells.h"
#include "bt_fluid/geometry/round.h"
#include "bt_fluid/geometry/sails.h"
#include "bt_fluid/geometry/support.h"

namespace bt_fluid::detail {
namespace {

/// The greatest distance of a shape from its origin, m. Its moments then still fit in a float.
constexpr double maxExtent = 1e7;

/// Returns a rotation from z to the given axis.
Matrix alongAxis(int axis) {
    const std::array<Point, 3> unit{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    return {unit[(axis + 1) % 3], unit[(axis + 2) % 3], unit[axis]};
}

/// Returns a rotation from z to the given direction, or the identity if that is zero.
Matrix along(const Point& direction) {
    if (length(direction) == 0) return Matrix::scaling(1);
    const Point z = normalized(direction);
    const Point x = normalized(cross(std::abs(z.y) < 0.9 ? Point{0, 1, 0} : Point{1, 0, 0}, z));
    return {x, cross(z, x), z};
}

/// Returns the matrix's scale, if it is the same in all directions.
std::optional<double> uniformScale(const Matrix& basis) {
    const Matrix metric = basis.transposed() * basis;
    const double mean = metric.trace() / 3;
    const Matrix excess = metric + Matrix::scaling(-mean);
    if (length(excess.x) + length(excess.y) + length(excess.z) > 1e-5 * mean) return {};
    return std::sqrt(mean);
}

std::string whyNoVolume(const btCollisionShape& shape) {
    if (hasChildren(shape)) return "it has no child with a volume; add one";
    if (shape.isConvex()) return "it is flat or of size 0; give it length, width and thickness";
    if (meshOf(shape)) return "its triangles form only a flat sheet; use a hull with depth";
    return "this kind of shape has no inside; use a convex shape, a compound or a triangle mesh";
}

/// Visits a shape and its children. A child without a volume is skipped; an error ends the visit.
class PieceCollector {
public:
    explicit PieceCollector(const PieceOptions& options) : options_(options) {}

    Result<std::vector<Piece>> collect(const btCollisionShape& shape) {
        add(&shape, {}, 0);
        const std::string subject = std::string("Shape (") + shape.getName() + ")";
        if (!error_.empty()) return Error{subject + ": " + error_};
        if (pieces_.empty()) return Error{subject + " encloses no volume: " + whyNoVolume(shape)};
        removeSails(pieces_);
        return std::move(pieces_);
    }

private:
    void add(const btCollisionShape* shape, const Placement& at, int depth) {
        if (!shape) return fail("it is null; remove it or give it a shape");
        if (depth > maxDepth) {
            tooLarge_ = true;
            return fail("it is nested more than " + std::to_string(maxDepth) +
                        " deep; flatten it, and make sure that no compound contains itself");
        }
        switch (shape->getShapeType()) {
            case UNIFORM_SCALING_SHAPE_PROXYTYPE: {
                const auto& scaled = as<btUniformScalingShape>(*shape);
                return add(scaled.getChildShape(),
                           at * Matrix::scaling(scaled.getUniformScalingFactor()), depth + 1);
            }
            case CONVEX_2D_SHAPE_PROXYTYPE:
                return add(as<btConvex2dShape>(*shape).getChildShape(), at, depth + 1);
            default:
                return hasChildren(*shape) ? addChildren(*shape, at, depth) : addLeaf(shape, at);
        }
    }

    /// This is not inlined, so that its variables are not on the stack for each level of nesting.
    HWY_NOINLINE void addLeaf(const btCollisionShape* shape, const Placement& at) {
        switch (shape->getShapeType()) {
            case BOX_SHAPE_PROXYTYPE:
                return addBox(as<btBoxShape>(*shape).getHalfExtentsWithMargin(), at);
            case BOX_2D_SHAPE_PROXYTYPE:
                return addBox(as<btBox2dShape>(*shape).getHalfExtentsWithMargin(), at);
            case SPHERE_SHAPE_PROXYTYPE:
                return addRound({Round::Kind::Capsule, as<btSphereShape>(*shape).getRadius(), 0},
                                at);
            case CAPSULE_SHAPE_PROXYTYPE: {
                const auto& capsule = as<btCapsuleShape>(*shape);
                return addRound(
                    {Round::Kind::Capsule, capsule.getRadius(), capsule.getHalfHeight()},
                    at * alongAxis(capsule.getUpAxis()));
            }
            case CYLINDER_SHAPE_PROXYTYPE: {
                const auto& cylinder = as<btCylinderShape>(*shape);
                const int axis = cylinder.getUpAxis();
                return addRound({Round::Kind::Cylinder, cylinder.getRadius(),
                                 cylinder.getHalfExtentsWithMargin()[axis]},
                                at * alongAxis(axis));
            }
            case CONE_SHAPE_PROXYTYPE: {
                const auto& cone = as<btConeShape>(*shape);
                return addRound({Round::Kind::Cone, cone.getRadius(), cone.getHeight() / 2},
                                at * alongAxis(cone.getConeUpIndex()));
            }
            case MULTI_SPHERE_SHAPE_PROXYTYPE:
                return addSpheres(as<btMultiSphereShape>(*shape), at);
            default:
                break;
        }
        if (const auto mesh = meshOf(*shape)) return addMesh(*shape, *mesh, at);
        if (shape->isPolyhedral()) return addCorners(as<btPolyhedralConvexShape>(*shape), at);
        if (shape->isConvex()) addSupported(as<btConvexShape>(*shape), at);
    }

    void addChildren(const btCollisionShape& shape, const Placement& at, int depth) {
        forEachChild(shape, [&](int i, const btCollisionShape* child, const btTransform& local) {
            if (++children_ > maxChildren) {
                tooLarge_ = true;
                fail("it has more than " + std::to_string(maxChildren) +
                     " children in all; use a simpler shape");
                return false;
            }
            const bool isLeaf = child == nullptr || !hasChildren(*child);
            add(child,
                isLeaf && options_.childPoses ? (*options_.childPoses)[leaves_]
                                              : at * toPlacement(local),
                depth + 1);
            if (isLeaf) ++leaves_;
            if (!error_.empty() && !tooLarge_)
                error_ = "child " + std::to_string(i) + ": " + error_;
            return error_.empty();
        });
    }

    void addBox(const btVector3& halfExtents, const Placement& at) {
        addPiece({boxSurface(toPoint(halfExtents)), {}, {}}, at);
    }

    void addRound(Round round, Placement at) {
        // A negative scale leaves Bullet's capsule and cone with negative sizes.
        if (round.halfHeight < 0) at = at * Matrix::diagonal({1, 1, -1});
        round = {round.kind, std::abs(round.radius), std::abs(round.halfHeight)};
        if (!std::isfinite(round.radius + round.halfHeight)) return failNotFinite();
        Piece piece{facetsOf(round, options_.refinement), volumeMoments(round), {}};
        if (round.kind == Round::Kind::Capsule && round.halfHeight == 0) {
            if (const auto scale = uniformScale(at.basis)) {
                piece.ball = Ball{at.origin, round.radius * *scale};
            }
        } else if (round.kind != Round::Kind::Cone && length(at.origin) == 0) {
            if (const auto scale = uniformScale(at.basis)) {
                piece.round =
                    CenteredRound{{round.kind, round.radius * *scale, round.halfHeight * *scale},
                                  normalized(at.basis * Point{0, 0, 1})};
            }
        }
        addPiece(std::move(piece), at);
    }

    void addCorners(const btPolyhedralConvexShape& shape, const Placement& at) {
        const auto count = std::size_t(std::max(shape.getNumVertices(), 0));
        if (count > maxTriangles) {
            return fail("it has " + std::to_string(count) + " points; the limit is " +
                        std::to_string(maxTriangles) + ", so use a simpler hull");
        }
        std::vector<Point> points;
        for (int i = 0; i < int(count); ++i) {
            btVector3 vertex;
            shape.getVertex(i, vertex);
            points.push_back(toPoint(vertex));
            if (!isFinite(points.back())) {
                return fail("point " + std::to_string(i) +
                            " is NaN or infinite; every coordinate and scale must be finite");
            }
        }
        addPiece({convexHull(points), {}, {}}, at);
    }

    void addMesh(const btCollisionShape& shape, const MeshView& view, const Placement& at) {
        if (addCached(shape, at)) return;
        if (!isFinite(view.scale)) return failNotFinite();
        const Result<Surface> triangles = readTriangles(view);
        if (!triangles) return fail(triangles.error());
        if (!checkExtent(*triangles)) return;
        std::vector<Piece> pieces;
        if (shape.isConvex()) {
            std::vector<Point> points;
            for (const Triangle& t : *triangles) points.insert(points.end(), t.begin(), t.end());
            pieces.push_back({convexHull(points), {}, {}});
        } else if (options_.meshes == MeshReading::Sheet) {
            pieces.push_back({sheetOf(*triangles), {}, {}, true});
        } else {
            Result<std::vector<Piece>> shells = shellsOf(*triangles, options_.meshes);
            if (!shells) return fail(shells.error());
            pieces = *std::move(shells);
        }
        cacheAndAdd(shape, std::move(pieces), at);
    }

    void addSpheres(const btMultiSphereShape& shape, Placement at) {
        at = at * Matrix::diagonal(toPoint(shape.getLocalScaling()));
        std::vector<Ball> balls;
        for (int i = 0; i < shape.getSphereCount(); ++i) {
            balls.push_back({toPoint(shape.getSpherePosition(i)), shape.getSphereRadius(i)});
            if (!isFinite(balls.back().center * balls.back().radius)) return failNotFinite();
        }
        if (balls.empty()) return;
        if (balls.size() <= 2 && balls.front().radius == balls.back().radius) {
            const Point half = (balls.back().center - balls.front().center) / 2;
            return addRound({Round::Kind::Capsule, balls.front().radius, length(half)},
                            at * Placement{along(half), balls.front().center + half});
        }
        if (addCached(shape, at)) return;
        const auto support = [&](const Point& direction) {
            const Ball& farthest =
                *std::max_element(balls.begin(), balls.end(), [&](const Ball& a, const Ball& b) {
                    return dot(a.center - b.center, direction) < b.radius - a.radius;
                });
            return farthest.center + direction * farthest.radius;
        };
        cacheAndAdd(shape, {pieceOf(support, options_.refinement)}, at);
    }

    /// The collision margin is ignored, as for a convex hull, unless it is part of the shape: a
    /// Minkowski sum stores its spheres' radii in the margin.
    void addSupported(const btConvexShape& shape, const Placement& at) {
        if (addCached(shape, at)) return;
        const auto bare = [&](const Point& direction) {
            return toPoint(shape.localGetSupportingVertexWithoutMargin(toVector(direction)));
        };
        const auto padded = [&](const Point& direction) {
            return bare(direction) + direction * shape.getMargin();
        };
        if (!isFinite(padded({1, 0, 0}))) return failNotFinite();
        Piece piece;
        if (shape.getShapeType() != MINKOWSKI_DIFFERENCE_SHAPE_PROXYTYPE) {
            piece = pieceOf(bare, options_.refinement);
        }
        if (piece.surface.empty()) piece = pieceOf(padded, options_.refinement);
        cacheAndAdd(shape, {std::move(piece)}, at);
    }

    /// An expensive shape is computed once, however many children use it.
    void cacheAndAdd(const btCollisionShape& shape, std::vector<Piece> pieces,
                     const Placement& at) {
        cache_[&shape] = std::move(pieces);
        addCached(shape, at);
    }

    bool addCached(const btCollisionShape& shape, const Placement& at) {
        const auto entry = cache_.find(&shape);
        if (entry == cache_.end()) return false;
        for (const Piece& piece : entry->second) addPiece(piece, at);
        return true;
    }

    void addPiece(Piece piece, const Placement& at) {
        if (!error_.empty()) return;
        piece.surface = placed(std::move(piece.surface), at);
        piece.openFaces = placed(std::move(piece.openFaces), at);
        if (piece.exact) piece.exact = placed(*piece.exact, at);
        if (!checkExtent(piece.surface)) return;
        double area = 0;
        for (const Triangle& triangle : piece.surface) area += length(areaVector(triangle));
        const double volume = volumeMoments(piece.surface).amount;
        if (piece.isSheet ? area == 0 : volume <= 1e-7 * area * std::sqrt(area)) return;
        triangles_ += piece.surface.size();
        if (triangles_ > maxTriangles * std::size_t(options_.refinement * options_.refinement)) {
            tooLarge_ = true;
            return fail("it has more than " + std::to_string(maxTriangles) +
                        " triangles in all; use a simpler shape");
        }
        piece.child = leaves_;
        pieces_.push_back(std::move(piece));
    }

    bool checkExtent(const Surface& surface) {
        for (const Triangle& triangle : surface) {
            for (const Point& corner : triangle) {
                if (length(corner) <= maxExtent) continue;
                fail("it reaches more than 10,000 km from its origin; use metres");
                if (!isFinite(corner)) failNotFinite();
                return false;
            }
        }
        return true;
    }

    void fail(std::string error) { error_ = std::move(error); }
    void failNotFinite() {
        fail("its size, scale or transform is NaN or infinite; all must be finite");
    }

    PieceOptions options_;
    std::vector<Piece> pieces_;
    std::map<const btCollisionShape*, std::vector<Piece>> cache_;
    std::string error_;
    bool tooLarge_ = false;  ///< The error concerns the whole shape, and not one child.
    int children_ = 0;
    std::size_t leaves_ = 0;
    std::size_t triangles_ = 0;
};

}  // namespace

Result<std::vector<Piece>> piecesOf(const btCollisionShape& shape, const PieceOptions& options) {
    return PieceCollector(options).collect(shape);
}

}  // namespace bt_fluid::detail
