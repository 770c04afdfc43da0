#include "bt_fluid/geometry/mesh_reader.h"

#include <cstdint>
#include <cstring>
#include <string>

#include "bt_fluid/geometry/placement.h"

namespace bt_fluid::detail {
namespace {

template <class T>
std::array<T, 3> threeAt(const unsigned char* base, std::ptrdiff_t number, int stride) {
    std::array<T, 3> values{};
    std::memcpy(values.data(), base + number * stride, sizeof values);
    return values;
}

template <class T>
Point pointAt(const unsigned char* base, std::ptrdiff_t number, int stride) {
    const auto [x, y, z] = threeAt<T>(base, number, stride);
    return {x, y, z};
}

std::array<int, 3> indicesAt(const unsigned char* base, int number, int stride,
                             PHY_ScalarType type) {
    const auto widened = [](auto i) { return std::array<int, 3>{i[0], i[1], i[2]}; };
    if (type == PHY_UCHAR) return widened(threeAt<std::uint8_t>(base, number, stride));
    if (type == PHY_SHORT) return widened(threeAt<std::uint16_t>(base, number, stride));
    return threeAt<int>(base, number, stride);
}

}  // namespace

MeshPart::MeshPart(const btStridingMeshInterface& mesh, int part) : mesh_(mesh), part_(part) {
    mesh.getLockedReadOnlyVertexIndexBase(&vertices_, vertexCount_, vertexType_, vertexStride_,
                                          &indices_, triangleStride_, triangleCount_, indexType_,
                                          part);
}

Result<Triangle> MeshPart::triangle(int number) const {
    if (!vertices_ || !indices_) return Error{"has no vertex or index array; give the mesh both"};
    if (vertexType_ != PHY_FLOAT && vertexType_ != PHY_DOUBLE) {
        return Error{"has vertices of type " + std::to_string(vertexType_) +
                     "; use PHY_FLOAT or PHY_DOUBLE"};
    }
    const std::array<int, 3> indices = indicesAt(indices_, number, triangleStride_, indexType_);
    Triangle corners;
    for (int i = 0; i < 3; ++i) {
        const int index = indices[i];
        // Bullet's collisions do not read the count of vertices, so some engines leave it at 0.
        if (index < 0 && vertexCount_ == 0) {
            return Error{"uses vertex " + std::to_string(index) + "; indices must be 0 or more"};
        }
        if (vertexCount_ != 0 && (index < 0 || index >= vertexCount_)) {
            return Error{"uses vertex " + std::to_string(index) + "; indices must be from 0 to " +
                         std::to_string(vertexCount_ - 1)};
        }
        corners[i] = vertexType_ == PHY_FLOAT ? pointAt<float>(vertices_, index, vertexStride_)
                                              : pointAt<double>(vertices_, index, vertexStride_);
        if (!isFinite(corners[i])) {
            return Error{"uses vertex " + std::to_string(index) +
                         ", which is NaN or infinite; every coordinate must be finite"};
        }
    }
    return corners;
}

Result<Surface> readTriangles(const MeshView& view) {
    if (!view.mesh) return Error{"its mesh is null; give it one"};
    const int first = view.part.value_or(0);
    const int end = view.part ? first + 1 : view.mesh->getNumSubParts();
    Surface surface;
    for (int number = first; number < end; ++number) {
        const MeshPart part(*view.mesh, number);
        const std::size_t total = surface.size() + std::size_t(btMax(part.triangleCount(), 0));
        if (total > maxTriangles) {
            return Error{"it has " + std::to_string(total) + " triangles; the limit is " +
                         std::to_string(maxTriangles) + ", so use a simpler mesh"};
        }
        for (int i = 0; i < part.triangleCount(); ++i) {
            const Result<Triangle> triangle = part.triangle(i);
            if (!triangle) {
                const std::string where = end > 1 ? " of part " + std::to_string(number) : "";
                return Error{"triangle " + std::to_string(i) + where + " " + triangle.error()};
            }
            surface.push_back(*triangle);
        }
    }
    return placed(std::move(surface), {Matrix::diagonal(view.scale), {}});
}

}  // namespace bt_fluid::detail
