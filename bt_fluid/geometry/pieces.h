#pragma once

#include <optional>

#include "bt_fluid/geometry/moments.h"

namespace bt_fluid::detail {

/// One convex shape or one connected mesh, closed, in the frame of the whole shape.
struct Piece {
    Surface surface;
    std::optional<Moments> exact;  ///< The moments of the curved shape that `surface` approximates.
    std::optional<Ball> ball;      ///< Set if that shape is a sphere.
    bool isSheet = false;          ///< True for a mesh read as a sheet, which may be open.
    bool isMesh = false;           ///< False for a convex shape.
    Surface openFaces{};           ///< If the piece is an open sheet with a cap, this is the sheet.
    std::optional<CenteredRound> round{};
    /// Which of a compound's children it is from. They are counted depth first, leaving out those
    /// that have children of their own.
    std::size_t child = 0;
};

enum class MeshReading {
    Displacement,  ///< A sealed cavity keeps water out, so it is filled.
    Matter,        ///< A sealed cavity is empty.
    Sheet,         ///< Each face is used once as it is, and no hole is capped.
};

struct PieceOptions {
    int refinement = 1;  ///< Multiplies the facet count of curved shapes along each direction.
    MeshReading meshes = MeshReading::Displacement;
    /// If this is set, it replaces the pose of each Piece::child in the whole shape's frame.
    const std::vector<Placement>* childPoses = nullptr;
};

/// Returns at least one piece. The pieces may overlap. Sails are left out.
Result<std::vector<Piece>> piecesOf(const btCollisionShape& shape, const PieceOptions& options);

}  // namespace bt_fluid::detail
