#pragma once

#include <BulletCollision/CollisionShapes/btStridingMeshInterface.h>

#include <optional>

#include "bt_fluid/geometry/point.h"
#include "bt_fluid/result.h"

namespace bt_fluid::detail {

/// The limit on the triangles or hull points of one shape, including its children.
constexpr std::size_t maxTriangles = 2'000'000;

/// A Bullet mesh, or one part of it, and the scale at which a shape collides with it.
struct MeshView {
    const btStridingMeshInterface* mesh = nullptr;
    Point scale;
    std::optional<int> part;
};

/// The arrays of one part of a Bullet mesh, which stay locked while this object exists.
class MeshPart {
public:
    MeshPart(const btStridingMeshInterface& mesh, int part);
    MeshPart(const MeshPart&) = delete;
    MeshPart& operator=(const MeshPart&) = delete;
    ~MeshPart() { mesh_.unLockReadOnlyVertexBase(part_); }

    int triangleCount() const { return triangleCount_; }

    /// Returns the unscaled triangle. An error is the rest of a sentence that begins "triangle 7 ".
    Result<Triangle> triangle(int number) const;

private:
    const btStridingMeshInterface& mesh_;
    int part_;
    const unsigned char* vertices_ = nullptr;
    const unsigned char* indices_ = nullptr;
    int vertexCount_ = 0, vertexStride_ = 0, triangleCount_ = 0, triangleStride_ = 0;
    PHY_ScalarType vertexType_ = PHY_FLOAT, indexType_ = PHY_INTEGER;
};

/// Returns the scaled triangles, without any repair.
Result<Surface> readTriangles(const MeshView& view);

}  // namespace bt_fluid::detail
