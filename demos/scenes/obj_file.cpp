#include "demos/scenes/obj_file.h"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <sstream>
#include <string_view>

#include "demos/scenes/faces.h"
#include "demos/scenes/settings.h"
#include "demos/scenes/text.h"

namespace bt_fluid::demos {

namespace {

std::string textOf(const std::filesystem::path& path) {
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) throw BadInput("it is a folder, not a file");
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) throw BadInput(error.message());
    if (size > maxObjMegabytes << 20U) {
        throw BadInput("it is over " + std::to_string(maxObjMegabytes) +
                       " MB; export a coarser mesh");
    }
    std::ifstream file(path, std::ios::binary);
    std::string text(size, '\0');
    if (!file.read(text.data(), static_cast<std::streamsize>(size))) {
        throw BadInput(std::strerror(errno));
    }
    if (text.rfind("\xef\xbb\xbf", 0) == 0) text.erase(0, 3);
    if (text.find_first_not_of(" \t\r\n") == std::string::npos) throw BadInput("it is empty");
    if (text.find('\0') != std::string::npos) {
        throw BadInput("it is binary or UTF-16; export the mesh as a Wavefront OBJ in plain text");
    }
    return text;
}

/// Replaces comments and line continuations with spaces, because tinyobjloader reads them as part
/// of a face. Rhino continues a long line with a backslash.
std::string withBlanksForComments(std::string text) {
    for (std::size_t i = text.find_first_of("#\\"); i < text.size();
         i = text.find_first_of("#\\", i + 1)) {
        const std::size_t end = std::min(text.find_first_of("\r\n", i), text.size());
        if (text[i] == '#') {
            text.replace(i, end - i, end - i, ' ');
        } else if (end == i + 1) {
            const std::size_t length = text.compare(end, 2, "\r\n") == 0 ? 3 : 2;
            text.replace(i, length, length, ' ');
        }
    }
    return text;
}

/// Collects and validates the vertices and faces that tinyobjloader reads.
///
/// It uses the library's callbacks. The library's ObjReader drops broken faces, and counts a face's
/// corners in a byte, which a deck can overflow.
class MeshBuilder {
public:
    explicit MeshBuilder(std::string text)
        : original_(std::move(text)), text_(withBlanksForComments(original_)), stream_(text_) {}

    Triangles read() {
        using tinyobj::real_t;
        tinyobj::callback_t callbacks;
        callbacks.vertex_cb = [](void* self, real_t x, real_t y, real_t z, real_t /*w*/) {
            static_cast<MeshBuilder*>(self)->onVertex({x, y, z});
        };
        callbacks.index_cb = [](void* self, tinyobj::index_t* indices, int count) {
            static_cast<MeshBuilder*>(self)->onFace(indices, count);
        };
        tinyobj::LoadObjWithCallback(stream_, callbacks, this);
        if (vertices_.empty()) {
            throw BadInput("it has no vertices ('v' lines); export the mesh as a Wavefront OBJ");
        }
        if (faces_.empty()) {
            throw BadInput("it has no faces ('f' lines); export polygons, not points or NURBS");
        }
        // tinyobjloader's own triangles miss parts of a concave face, and bias the volume of quads.
        Triangles triangles;
        for (const Face& face : faces_) addFace(triangles, cornersOf(face));
        return triangles;
    }

private:
    struct Face {
        std::vector<std::size_t> vertices;  ///< They count from 1.
        std::string_view line;
    };

    /// Returns the line that tinyobjloader has just read.
    std::string_view currentLine() const {
        const auto position =
            std::size_t(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
        const std::size_t end = text_.find_last_not_of("\r\n", position - 1) + 1;
        const std::size_t start = text_.find_last_of("\r\n", end - 1) + 1;
        return std::string_view(text_).substr(start, end - start);
    }

    [[noreturn]] void fail(std::string_view line, const std::string& problem) const {
        const auto end = original_.begin() + (line.data() - text_.data());
        const auto linesBefore = std::max(std::count(original_.begin(), end, '\n'),
                                          std::count(original_.begin(), end, '\r'));
        throw BadInput("line " + std::to_string(linesBefore + 1) + ": " + problem);
    }

    /// tinyobjloader reads a missing or broken number as 0, and 10,5 as 10, without an error.
    void onVertex(const btVector3& vertex) {
        const std::string_view line = currentLine();
        std::istringstream words(std::string(line.substr(line.find('v') + 1)));
        for (int axis = 0; axis < 3; ++axis) {
            std::string word;
            if (!(words >> word)) fail(line, "a vertex needs three numbers");
            if (!numberIn(word)) {
                fail(line, "'" + word.substr(0, 40) + "' is not a number, such as -1.25");
            }
        }
        vertices_.push_back(vertex);
    }

    void onFace(const tinyobj::index_t* indices, int count) {
        Face& face = faces_.emplace_back(Face{{}, currentLine()});
        if (face.line.find_first_not_of("f0123456789+-/ \t") != std::string_view::npos) {
            fail(face.line, "a face's vertices must be whole numbers, such as 'f 1 2 3'");
        }
        if (count < 3) fail(face.line, "a face needs at least three vertices");
        for (int i = 0; i < count; ++i) {
            // A negative index counts back from the latest vertex.
            const std::int64_t given = indices[i].vertex_index;
            const std::int64_t index =
                given < 0 ? given + std::int64_t(vertices_.size()) + 1 : given;
            if (index <= 0) {
                fail(face.line,
                     "'" + std::to_string(given) + "' names no vertex; they count from 1");
            }
            face.vertices.push_back(std::size_t(index));
        }
    }

    std::vector<btVector3> cornersOf(const Face& face) const {
        std::vector<btVector3> corners;
        for (const std::size_t index : face.vertices) {
            if (index > vertices_.size()) {
                fail(face.line, "the face uses vertex " + std::to_string(index) +
                                    ", but the file has only " + std::to_string(vertices_.size()));
            }
            corners.push_back(vertices_[index - 1]);
        }
        return corners;
    }

    std::string original_;
    std::string text_;  ///< Every character has the same offset as in `original_`.
    std::istringstream stream_;
    std::vector<btVector3> vertices_;
    std::vector<Face> faces_;
};

}  // namespace

Result<Triangles> readObj(const std::filesystem::path& path) {
    try {
        return MeshBuilder(textOf(path)).read();
    } catch (const BadInput& bad) {
        return Error{"Cannot read " + path.string() + ": " + bad.what()};
    }
}

}  // namespace bt_fluid::demos
