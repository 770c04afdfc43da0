#include "demos/scenes/obj_file.h"

#include "demos/scenes/hull_form.h"
#include "tests/scenes/scene_support.h"

namespace bt_fluid::demos {
namespace {

using ::testing::HasSubstr;

Result<Triangles> read(const std::string& contents) {
    return readObj(ScratchFile(contents).path);
}

TEST(ObjFile, ReadsTheSameBargeHoweverItWasSaved) {
    for (const std::string& saved : {
             barge,
             "\xef\xbb\xbf" + barge,
             replaced(barge, "\n", "\r\n"),
             replaced(barge, "\n", "\r"),
             replaced(barge, " ", "\t "),
             replaced(barge, "\n", "  # note\n\n"),
             barge.substr(0, barge.size() - 1),
             "# C:\\hulls\\\n" + barge,
             "mtllib absent.mtl\no Hull\nusemtl paint\nvn 0 0 1\nvt 0 0\ns off\n" + barge,
             replaced(barge, "f 5 6 7 8", "g deck\nf 5/1/1 6//1 7/1 8"),
             replaced(barge, "f 5 6 7 8", "f -4 -3 -2 -1"),
             replaced(barge, "f 5 6 7 8", "f 5 6 \\\r\n7 8"),
             replaced(barge, "v 10 4 2", "v 1.0E+1 +4. 2 0.5 0.5 0.5"),
         }) {
        const auto triangles = read(saved);
        ASSERT_TRUE(triangles) << triangles.error();
        EXPECT_EQ(triangles->size(), 12U) << saved;
        EXPECT_NEAR(volumeBelow(*triangles, 5), 10 * 4 * 2, 1e-4) << saved;
    }
}

TEST(ObjFile, AWarpedQuadEnclosesWhatItsBilinearSurfaceDoes) {
    // A corner of the deck is 1 m higher, so the mean height is 2.25 m. The diagonals would give
    // 86.7 and 93.3 m³.
    const auto triangles = read(replaced(barge, "v 10 4 2", "v 10 4 3"));
    EXPECT_NEAR(volumeBelow(*triangles, 5), 10 * 4 * 2.25, 1e-4);
}

TEST(ObjFile, AFaceOfAnyOutlineIsCoveredOnceWhereverItLies) {
    struct Outline {
        std::vector<std::array<double, 2>> corners;
        double area;
    };
    Outline saw{{{150, -1}, {0, -1}}, 150 * 1.5};
    for (int i = 0; i <= 300; ++i) saw.corners.push_back({i / 2.0, double(i % 2)});
    const Outline dart{{{0, 0}, {9, 1}, {6, 0}, {9, -1}}, 6};
    const Outline ell{{{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 3}, {0, 3}}, 5};
    const Outline hexagon{{{0, 0}, {2, 0}, {3, 1}, {2, 2}, {0, 2}, {-1, 1}}, 6};
    for (const Outline& outline : {dart, ell, hexagon, saw}) {
        for (const double offset : {-20, 0, 20}) {
            std::string vertices;
            std::string face = "f";
            int count = 0;
            for (const auto& [x, y] : outline.corners) {
                vertices += "v " + general(x + offset) + " " + general(y - offset) + " 0\n";
                face += " " + std::to_string(++count);
            }
            const auto triangles = read(vertices + face);
            ASSERT_TRUE(triangles) << triangles.error();
            double area = 0;
            for (const auto& [a, b, c] : *triangles) area += (b - a).cross(c - a).length() / 2;
            EXPECT_NEAR(area, outline.area, 1e-3) << count << " corners, at " << offset;
        }
    }
}

TEST(ObjFile, NamesWhyAFileHoldsNoMesh) {
    EXPECT_THAT(readObj("absent.obj").error(), HasSubstr("absent.obj: No such file"));
    EXPECT_THAT(readObj(::testing::TempDir()).error(), HasSubstr("folder"));
    EXPECT_THAT(read("").error(), HasSubstr("empty"));
    EXPECT_THAT(read(" \r\n").error(), HasSubstr("empty"));
    EXPECT_THAT(read(std::string("glTF\x02\0\0\0", 8)).error(), HasSubstr("binary"));
    EXPECT_THAT(read("solid hull\nfacet normal 0 0 1\n").error(), HasSubstr("no vertices"));
    EXPECT_THAT(read("v 0 0 0\nv 1 0 0\nl 1 2\n").error(), HasSubstr("no faces"));
}

TEST(ObjFile, NamesTheBrokenLine) {
    const auto errorWith = [](const std::string& good, const std::string& bad) {
        return read(replaced(replaced(barge, good, bad), "\n", "\r\n")).error();
    };
    EXPECT_THAT(errorWith("v 10 4 0", "v 10,5 4 0"), HasSubstr("line 3: '10,5' is not a number"));
    EXPECT_THAT(errorWith("v 10 4 0", "v 10 nan 0"), HasSubstr("line 3: 'nan'"));
    EXPECT_THAT(errorWith("v 10 4 0", "v 1e99 4 0"), HasSubstr("line 3: '1e99'"));
    EXPECT_THAT(errorWith("v 10 4 0", "v 10 4"), HasSubstr("line 3: a vertex needs three"));
    EXPECT_THAT(errorWith("f 5 6 7 8", "f 5 6"), HasSubstr("line 14: a face needs"));
    EXPECT_THAT(errorWith("f 5 6 7 8", "f 5 6 7.5 8"), HasSubstr("line 14: a face's vertices"));
    EXPECT_THAT(errorWith("f 1 2 6 5", "f 0 1 5 4"), HasSubstr("line 10: '0' names no vertex"));
    EXPECT_THAT(errorWith("f 1 2 6 5", "f 1 2 -9"), HasSubstr("line 10: '-9' names no vertex"));
    EXPECT_THAT(errorWith("f 1 2 6 5", "f 1 2 60 5"),
                HasSubstr("line 10: the face uses vertex 60"));
}

TEST(ObjFile, RefusesAHugeFileUnread) {
    const ScratchFile file(barge);
    std::filesystem::resize_file(file.path, 129U << 20U);
    EXPECT_THAT(readObj(file.path).error(), HasSubstr("over 128 MB"));
}

}  // namespace
}  // namespace bt_fluid::demos
