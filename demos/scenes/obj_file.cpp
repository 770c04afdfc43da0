#include "demos/scenes/obj_file.h"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>
#include <sstream>

#include "demos/scenes/faces.h"
#include "demos/scenes/settings.h"
#include "demos/scenes/text.h"

namespace bt_fluid::demos {

namespace {

constexpr std::uintmax_t mostMegabytes = 128;

std::string textOf(const std::filesystem::path& path) {
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) throw BadInput("it is a folder, not a file");
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) throw BadInput(error.message());
    if (size > mostMegabytes << 20U) {
        throw BadInput("it is over " + std::to_string(mostMegabytes) +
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

/// Picks the vertices and faces out of a file's statements. tinyobjloader alone reads a broken
/// number as 0 and drops a broken face, which would float another hull than the user's.
class Geometry {
public:
    void add(const std::string& statement, int line) {
        words_.clear();
        words_.str(statement.substr(0, statement.find('#')));
        const std::vector<std::string> words{std::istream_iterator<std::string>(words_), {}};
        where_ = "line " + std::to_string(line) + ": ";
        if (words.empty()) return;
        if (words[0] == "v") {
            addVertex(words);
        } else if (words[0] == "f") {
            addFace(words);
        } else if (!std::all_of(words[0].begin(), words[0].end(), isKeywordLetter)) {
            throw BadInput(where_ + quoted(words[0]) + " starts no statement of a Wavefront OBJ");
        }
    }

    /// tinyobjloader counts a face's corners in a byte, which a deck can overflow.
    const std::vector<std::size_t>& faceSizes() const { return faceSizes_; }

    std::string text() const {
        if (vertices_ == 0) {
            throw BadInput("it has no vertices ('v' lines); export the mesh as a Wavefront OBJ");
        }
        if (faceLines_.empty()) {
            throw BadInput("it has no faces ('f' lines); export polygons, not points or NURBS");
        }
        if (highestIndex_ > vertices_) {
            throw BadInput(whereHighest_ + "the face uses vertex " + std::to_string(highestIndex_) +
                           ", but the file has only " + std::to_string(vertices_));
        }
        return vertexLines_ + faceLines_;
    }

private:
    static bool isKeywordLetter(char letter) { return letter > ' ' && letter <= '~'; }

    static std::string quoted(const std::string& word) { return "'" + word.substr(0, 40) + "'"; }

    void addVertex(const std::vector<std::string>& words) {
        if (words.size() < 4) throw BadInput(where_ + "a vertex needs three numbers");
        vertexLines_ += 'v';
        for (std::size_t i = 1; i < 4; ++i) {
            if (!numberIn(words[i])) {
                throw BadInput(where_ + quoted(words[i]) + " is not a number, such as -1.25");
            }
            vertexLines_ += ' ' + words[i];
        }
        vertexLines_ += '\n';
        ++vertices_;
    }

    void addFace(const std::vector<std::string>& words) {
        if (words.size() < 4) throw BadInput(where_ + "a face needs at least three vertices");
        faceSizes_.push_back(words.size() - 1);
        faceLines_ += 'f';
        for (std::size_t i = 1; i < words.size(); ++i) {
            char* end = nullptr;
            long long index = std::strtoll(words[i].c_str(), &end, 10);
            if (index < 0) index += vertices_ + 1;  // Counted back from the latest.
            if (index <= 0 || (*end != '\0' && *end != '/')) {
                throw BadInput(where_ + quoted(words[i]) + " names no vertex; they count from 1");
            }
            if (index > highestIndex_) {
                highestIndex_ = index;
                whereHighest_ = where_;
            }
            faceLines_ += ' ' + std::to_string(index);
        }
        faceLines_ += '\n';
    }

    std::istringstream words_;
    std::string where_;
    std::string vertexLines_;
    std::string faceLines_;
    std::vector<std::size_t> faceSizes_;
    long long vertices_ = 0;
    long long highestIndex_ = 0;
    std::string whereHighest_;
};

Geometry checkedGeometryOf(const std::string& text) {
    Geometry geometry;
    std::string statement;
    int line = 0;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
        statement.append(text, start, end - start);
        start = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
        ++line;
        // Rhino wraps a long statement with a backslash. A comment may just end in a folder's name.
        const bool wraps = !statement.empty() && statement.back() == '\\';
        if (wraps && statement.find('#') == std::string::npos) {
            statement.back() = ' ';
        } else {
            geometry.add(std::exchange(statement, {}), line);
        }
    }
    geometry.add(statement, line);
    return geometry;
}

Triangles trianglesOf(const Geometry& geometry) {
    // tinyobjloader's own triangles miss parts of a concave face, and bias the volume of quads.
    tinyobj::ObjReaderConfig config;
    config.triangulate = false;
    tinyobj::ObjReader reader;
    if (!reader.ParseFromString(geometry.text(), "", config)) throw BadInput(reader.Error());
    const std::vector<tinyobj::real_t>& coordinates = reader.GetAttrib().vertices;
    auto index = reader.GetShapes().front().mesh.indices.begin();
    Triangles triangles;
    for (const std::size_t size : geometry.faceSizes()) {
        std::vector<btVector3> corners(size);
        for (btVector3& corner : corners) {
            const auto* xyz = &coordinates[3 * static_cast<std::size_t>(index++->vertex_index)];
            corner.setValue(xyz[0], xyz[1], xyz[2]);
        }
        addFace(triangles, corners);
    }
    return triangles;
}

}  // namespace

Result<Triangles> readObj(const std::filesystem::path& path) {
    try {
        return trianglesOf(checkedGeometryOf(textOf(path)));
    } catch (const BadInput& bad) {
        return Error{"Cannot read " + path.string() + ": " + bad.what()};
    }
}

}  // namespace bt_fluid::demos
