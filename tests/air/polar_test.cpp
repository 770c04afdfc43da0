#include <gmock/gmock.h>

#include <array>
#include <clocale>
#include <cmath>
#include <fstream>
#include <sstream>

#include "bt_fluid/polar.h"

namespace bt_fluid {
namespace {

using ::testing::HasSubstr;

constexpr double degrees = 3.14159265358979323846 / 180;

Coefficients at(const Polar& polar, double angle, double reynolds = 1e6) {
    return polar.at(btScalar(angle * degrees), btScalar(reynolds));
}

void expectSmoothOutside(const Polar& polar, double first, double last) {
    for (double angle = last; angle < first + 359.9; angle += 0.1) {
        const Coefficients here = at(polar, angle);
        const Coefficients next = at(polar, angle + 0.1);
        ASSERT_NEAR(here.lift, next.lift, 0.025) << angle;
        ASSERT_NEAR(here.drag, next.drag, 0.01) << angle;
        ASSERT_NEAR(here.moment, next.moment, 0.01) << angle;
        ASSERT_GT(here.drag, 0) << angle;
    }
    for (const double side : {-90.0, 90.0}) {
        EXPECT_NEAR(at(polar, side).lift, 0, 0.1);
        EXPECT_NEAR(at(polar, side).drag, 1.9, 0.15);
    }
    EXPECT_NEAR(at(polar, 180).lift, 0, 0.01);
}

TEST(Polar, ByDefaultIsASymmetricSection) {
    const Polar polar;
    EXPECT_NEAR(at(polar, 5).lift, 2 * 180 * degrees * 5 * degrees, 1e-3);
    for (int angle = 0; angle <= 180; ++angle) {
        ASSERT_NEAR(at(polar, angle).lift, -at(polar, -angle).lift, 1e-5);
        ASSERT_NEAR(at(polar, angle).drag, at(polar, -angle).drag, 1e-5);
    }
    expectSmoothOutside(polar, 0, 0);
}

TEST(Polar, FromASectionHasItsNumbers) {
    const Polar polar = *Polar::fromSection({6, -0.05F, 1.6F, -0.9F, 0.007F, -0.06F});
    EXPECT_NEAR(polar.at(-0.05F).lift, 0, 1e-6);
    EXPECT_NEAR(polar.at(0.05F).lift, 0.6, 1e-6);
    EXPECT_NEAR(polar.at(0).drag, 0.007, 1e-5);
    EXPECT_NEAR(polar.at(0).moment, -0.06, 1e-6);
    EXPECT_NEAR(polar.at(polar.stallAngle()).lift, 1.6, 2e-3);
    EXPECT_NEAR(polar.at(-0.23F).lift, -0.9, 2e-3);
    expectSmoothOutside(polar, 0, 0);
}

TEST(Polar, FromAShortTableGoesOnToAStall) {
    const Polar polar = *Polar::fromRows({{0.05F, 0.3F, 0.01F}, {0, 0, 0.01F}});
    EXPECT_NEAR(polar.at(-0.05F).lift, -0.3, 1e-6);
    EXPECT_NEAR(polar.at(0.1F).lift, 0.6, 0.01);
    EXPECT_NEAR(polar.stallAngle(), 13 * degrees, 4 * degrees);
    expectSmoothOutside(polar, 0, 0);
}

TEST(Polar, BlendsTablesByTheLogarithmOfTheReynoldsNumber) {
    const Polar polar = *Polar::fromTables({{{{-0.1F, -0.6F, 0.01F}, {0.1F, 0.6F, 0.01F}}, 1e6F},
                                            {{{-0.1F, -0.4F, 0.03F}, {0.1F, 0.4F, 0.03F}}, 1e4F}});
    EXPECT_NEAR(polar.at(0.1F, 1e5F).lift, 0.5, 1e-6);
    EXPECT_NEAR(polar.at(0.1F, 0).lift, 0.4, 1e-6);
    EXPECT_NEAR(polar.at(0.1F, 1e9F).lift, 0.6, 1e-6);
}

TEST(Polar, NamesABadNumber) {
    EXPECT_THAT(Polar::fromSection({0.11F}).error(), HasSubstr("liftSlope is 0.11"));
    EXPECT_THAT(Polar::fromRows({}).error(), HasSubstr("no rows"));
    EXPECT_THAT(Polar::fromRows({{0, 0, 0.01F}, {0.1F, 0.6F, -1}}).error(),
                HasSubstr("row 1: the drag coefficient is -1"));
    EXPECT_THAT(Polar::fromRows({{0, 0, 0.01F}, {10, 1, 0.02F}}).error(),
                HasSubstr("row 1: the angle"));
}

std::string asUtf16(const std::string& ascii) {
    std::string wide = "\xFF\xFE";
    for (const char c : ascii) wide += {c, '\0'};
    return wide;
}

TEST(PolarText, IsTheSameHoweverItWasSaved) {
    const std::string clean = "alpha,CL,CD\n-4,-0.2,0.012\n0,0.25,0.008\n6.5,0.9,0.015\n";
    // NOLINTBEGIN(bugprone-suspicious-missing-comma): long files run over two lines.
    const std::string saved[] = {
        "\xEF\xBB\xBF" + clean,
        "alpha,CL,CD\r\n-4,-0.2,0.012\r\n0,0.25,0.008\r\n6.5,0.9,0.015",
        "alpha,CL,CD\r-4,-0.2,0.012\r0,0.25,0.008\r6.5,0.9,0.015\r",
        "Alpha;Cl;Cd\n-4;-0,2;0,012\n0;0,25;0,008\n6,5;0,9;1,5E-02\n",
        "\"alpha\",\"CL\",\"CD\"\n\"-4\",\"-0,2\",\"0,012\"\n0,\"0,25\",\"0,008\"\n\"6,5\",\"0,9\","
        "\"0,015\"\n",
        "My wing, 2nd run\t\t\n\t\t\nCD\tAoA "
        "(deg)\tCL\n0.015\t6.5\t0.9\n\n0.012\t-4\t-0.2\n0.008\t0\t+0.25\n",
        ",Angle of attack,C_L,C_D,L/D,Note\n,deg,-,-,,\n,-4,-0.2,0.012,,\"a, "
        "b\"\n,0,0.25,0.008\n,6.5,0.9,0.015\nFrom a tunnel\n",
        "# \xCE\xB1 CL CD\n\xE2\x88\x92"
        "4\xC2\xB0 -0.2 0.012\n# 2 9 9\n0 0.25 0.008\n0 0.25 0.008\n6.5 0.9 0.015\n",
        "alpha [rad],cl,cd\n-0.06981317,-0.2,0.012\n0,0.25,0.008\n0.1134464,0.9,0.015\n",
        "alpha,cl,cd\n356,-0.2,0.012\n0,0.25,0.008\n6.5,0.9,0.015\n",
        " 1 1 Reynolds number fixed\n Mach = 0.0  Re = 0.500 e 6\n alpha CL CD Top Xtr\n ----- -- "
        "-- -------\n"
        " -4 -0.2 0.012 1 7 7\n 0 0.25 0.008 1 7 7\n 6.5 0.9 0.015 1 7 7\n",
        "alpha,CL,CD,Note\n-4,-0.2,0.012,Re 1e6\n0,0.25,0.008,Reynolds number unsure\n"
        "6.5,0.9,0.015,angle lift drag\n",
        "alpha CL CD\n-4 -0.2 0.012 # at Re 2e5\n0 0.25 0.008\n6.5 0.9 0.015 ! a lift drag peak\n",
        "alpha,CL,CD\n-4,-0.2,0.012 # at Re 2e5\n0,0.25,0.008\n6.5,0.9,0.015\n",
        "Cl and Cd versus alpha, with Cl corrected\nalpha CL CD\n# Lift drag angle\n"
        "-4 -0.2 0.012\n# Drag, lift, angle, all from the second run\n0 0.25 0.008\n6.5 0.9 "
        "0.015\n",
        "1 NumTabs\n0.5 Re\n3 NumAlf\n-4, -0.2, 0.012\n0, 0.25, 0.008 ! Re 1e6\n6.5, 0.9, 0.015\n",
        "1 NumTabs\n3 NumAlf\n! Alpha Cd Cl\n-4 0,012 -0,2\n0 0,008 0,25\n6,5 0,015 0,9\n",
        asUtf16("alpha\tCL\tCD\r\n-4\t-0.2\t0.012\r\n0\t0.25\t0.008\r\n6.5\t0.9\t0.015\r\n")};
    // NOLINTEND(bugprone-suspicious-missing-comma)
    const Polar expected = *parsePolar(clean);
    EXPECT_NEAR(at(expected, 6.5).lift, 0.9, 1e-6);
    for (const std::string& text : saved) {
        const auto polar = parsePolar(text);
        ASSERT_TRUE(polar) << polar.error() << "\n" << text;
        for (int angle = -180; angle < 180; angle += 2) {
            ASSERT_NEAR(at(*polar, angle).lift, at(expected, angle).lift, 1e-5) << text;
            ASSERT_NEAR(at(*polar, angle).drag, at(expected, angle).drag, 1e-5) << text;
        }
    }
}

TEST(PolarText, IsTheSameInALocaleWithDecimalCommas) {
    if (std::setlocale(LC_ALL, "de_DE.UTF-8") == nullptr) GTEST_SKIP() << "de_DE is not installed";
    const auto polar = parsePolar("alpha,CL,CD\n0,0.25,0.008\n6.5,0.9,0.015\n");
    std::setlocale(LC_ALL, "C");
    ASSERT_TRUE(polar);
    EXPECT_NEAR(at(*polar, 6.5).lift, 0.9, 1e-6);
}

TEST(PolarText, MayHaveAColumnOfReynoldsNumbers) {
    const auto polar =
        parsePolar("Re,alpha,CL,CD\n1e5,0,0,0.02\n1e5,5,0.4,0.03\n1e6,0,0,0.01\n1e6,5,0.55,0.01\n");
    ASSERT_TRUE(polar);
    EXPECT_NEAR(at(*polar, 5, 1e5).lift, 0.4, 1e-6);
    EXPECT_NEAR(at(*polar, 5, 1e6).lift, 0.55, 1e-6);
}

TEST(PolarText, NamesTheLineAndTheCause) {
    const std::pair<const char*, const char*> faults[] = {
        {"", "it is empty"},
        {"0,0,0.01\n5,0.5,0.02\n", "no line names the columns"},
        {"Cl and Cd versus AOA\n1 Number of airfoil tables\n0 0 0.01\n5 0.5 0.02\n",
         "the layout is not a known one"},
        {"-5,-0.5,0.02\nalpha,CL,CD\n0,0,0.01\n5,0.5,0.02\n", "line 1: this row comes before"},
        {"alpha,CL,CD,Note\n0,0,0.01\n5,,0.02,Re 1e6\n", "line 3: CL is missing"},
        {"alpha,CL,CD\n", "no rows"},
        {"alpha,CL,CD\n5,0.5,0.01\n", "line 2: this is the only angle"},
        {"alpha,CL,CD\n0,0,0.01\n\n5,O.5,0.02\n", "line 4: CL is \"o.5\""},
        {"alpha,CL,CD\n0,0,0.01\n5,nan,0.02\n", "line 3: CL is \"nan\""},
        {"alpha,CL,CD\n0,0,0.01\n#N/A,0.5,0.02\n", "line 3: alpha is"},
        {"alpha,CL,CD\n0,0,0.01\n5,0.5\n", "line 3: CD is missing"},
        {"alpha,CL,CD\n0,0,0.01\n\xE2\x80\x94"
         "5,0.5,0.02\n",
         "line 3: alpha is"},
        {"alpha CL CD CDp\n0 0 0.01 0.01\n5 0.02 0.01\n", "line 3: there are 3 values under 4"},
        {"alpha,CL,CD\n0,0,0.01\n5,0.5,-0.02\n", "line 3: the drag coefficient is -0.02"},
        {"alpha,CL,CD\n0,0,0.01\n5,0.5,0.02\n5,0.9,0.02\n",
         "line 4: the angle 5 degrees has other coefficients in line 3"},
        {"alpha,CL,CD\n0,0,0,01\n5,0,5,0,02\n", "line 2: commas"},
        {"alpha,CL,CD,CL\n", "line 1: two columns are named CL"},
        {"alpha,CL,CD\n0,0,0.01\n0.2,1.2,0.02\n", "radians"},
        {"Re;alpha;CL;CD\n1.000.000;0;0;0,01\n", "it must be a number without separators"},
        {"Re;alpha;CL;CD\n100.000;0;0;0,01\n200.000;0;0;0,01\n",
         "line 2: its Reynolds number reads as 100"}};
    for (const auto& [text, message] : faults)
        EXPECT_THAT(parsePolar(text).error(), HasSubstr(message));
}

/// An AeroDyn file with an outline and two tables, of which only the first has moments.
const std::string aeroDyn = R"(! ------------ AirfoilInfo v1.01.x Input File ------------
! A made-up section. Cl, Cd, and Cm versus AOA, at Re 5e6
"default"  InterpOrd   ! Interpolation order
3          NumCoords   ! The reference point, and then the outline
0.25 0
1 0
0 0
2          NumTabs     ! Number of airfoil tables
0.1        Re          ! Reynolds number in millions
0          UserProp
True       InclUAdata
-2         alpha0      - The angle of attack at which Cl is 0 and Cd is least
3          NumAlf      ! Number of data lines
! Alpha  Cl  Cd  Cm
! (deg)  (-) (-) (-)
-4  -0.2  0.02  -0.04
 0   0.2  0.01  -0.05
 8   0.9  0.03  -0.06
! data for table 2
2.5        Re          - Reynolds number in millions
0          UserProp
False      InclUAdata
2          NumAlf
! Alpha  Cl  Cd  Cpmin
-4  -0.25  0.012  -1.5
 8   1.1   0.014  -3
)";

TEST(AeroDynFile, GivesEachTableAtItsReynoldsNumber) {
    const auto polar = parsePolar(aeroDyn);
    ASSERT_TRUE(polar) << polar.error();
    EXPECT_NEAR(at(*polar, 8, 1e5).lift, 0.9, 1e-6);
    EXPECT_NEAR(at(*polar, 0, 1e5).drag, 0.01, 1e-6);
    EXPECT_NEAR(at(*polar, -4, 1e5).moment, -0.04, 1e-6);
    EXPECT_NEAR(at(*polar, 8, 2.5e6).lift, 1.1, 1e-6);
    EXPECT_NEAR(at(*polar, 8, 2.5e6).moment, 0, 1e-6);
    EXPECT_NEAR(at(*polar, 8, 5e5).lift, 1, 1e-6);  // The geometric mean of the two.
}

TEST(AeroDynFile, NamesTheLineAndTheCause) {
    const std::array<const char*, 3> edits[] = {
        {"3          NumAlf", "2 NumAlf", "line 18: NumAlf in line 13 is 2, but there are more"},
        {"3          NumAlf", "4 NumAlf",
         "line 20: NumAlf in line 13 is 4, but its table ends after 3"},
        {"2          NumAlf", "3 NumAlf", "NumAlf in line 23 is 3, but its table ends after 2"},
        {"3          NumAlf", "x NumAlf", "line 13: NumAlf is \"x\""},
        {"3          NumAlf", "", "line 16: this row comes before NumAlf"},
        {"2          NumTabs", "1 NumTabs", "line 8: NumTabs is 1, but the number of tables is 2"},
        {"2.5        Re", "0.1 Re", "line 20: the table at line 9 has the same Re"},
        {"2.5        Re", "2.5e6 Re", "line 20: Re is 2"},
        {"0.2  0.01", "0.2  x", "line 17: CD is \"x\""},
        {"0.2  0.01", "0.01", "line 17: there are 3 values"}};
    for (const auto& [before, after, message] : edits) {
        std::string text = aeroDyn;
        text.replace(text.find(before), std::string_view(before).size(), after);
        EXPECT_THAT(parsePolar(text).error(), HasSubstr(message));
    }
}

TEST(AeroDynFile, OfOpenFastGivesBackEveryRow) {
    for (const auto& [name, rowCount] :
         {std::pair{"aerodyn_NACA64_A17.dat", 127}, std::pair{"aerodyn_two_tables.dat", 23 + 24}}) {
        const auto path = std::filesystem::path(BT_FLUID_SHARED_DATA) / "polars" / name;
        if (!std::filesystem::exists(path)) GTEST_SKIP() << path << " is absent";
        const auto polar = loadPolar(path);
        ASSERT_TRUE(polar) << polar.error();
        std::ifstream file(path);
        double reynolds = 0;
        int rows = 0;
        for (std::string line; std::getline(file, line);) {
            if (line.find("Reynolds number in millions") != std::string::npos) {
                reynolds = std::stod(line) * 1e6;
            }
            std::istringstream words(line);
            double angle = 0, lift = 0, drag = 0, moment = 0;
            if (!(words >> angle >> lift >> drag)) continue;
            words >> moment;
            const Coefficients found = at(*polar, angle, reynolds);
            ASSERT_NEAR(found.lift, lift, 2e-6) << line;
            ASSERT_NEAR(found.drag, drag, 2e-6) << line;
            ASSERT_NEAR(found.moment, moment, 2e-6) << line;
            ++rows;
        }
        EXPECT_EQ(rows, rowCount);
    }
}

TEST(PolarFile, NamesItselfAndRefusesMoreThan16Megabytes) {
    const auto path = std::filesystem::path(::testing::TempDir()) /
                      ("bt_fluid_polar_" + std::to_string(sizeof(btScalar)) + ".csv");
    std::ofstream(path) << "alpha,CL,CD\n0,0,x\n";
    EXPECT_THAT(loadPolar(path).error(), HasSubstr(path.string() + ": line 2"));
    std::filesystem::resize_file(path, (16 << 20) + 1);
    EXPECT_THAT(loadPolar(path).error(), HasSubstr("at most 16 MB"));
    std::filesystem::remove(path);
    EXPECT_THAT(loadPolar(path).error(), HasSubstr(path.string()));
    EXPECT_FALSE(loadPolar(path.parent_path()));
}

struct Published {
    const char* name;
    int rows;
    std::size_t momentColumn;
};

class PublishedPolar : public ::testing::TestWithParam<Published> {};

TEST_P(PublishedPolar, GivesBackItsRowsAndExtendsSmoothly) {
    const auto path = std::filesystem::path(BT_FLUID_SHARED_DATA) / "polars" / GetParam().name;
    if (!std::filesystem::exists(path)) GTEST_SKIP() << path << " is absent";
    const auto polar = loadPolar(path);
    ASSERT_TRUE(polar) << polar.error();

    std::ifstream file(path);
    double reynolds = 1e6, first = 180, last = -180;
    int rows = 0;
    for (std::string line; std::getline(file, line);) {
        if (line.rfind("Reynolds Number:", 0) == 0) reynolds = std::stod(line.substr(16));
        std::replace(line.begin(), line.end(), ',', ' ');
        std::istringstream words(line);
        std::vector<double> row;
        for (double value = 0; words >> value;) row.push_back(value);
        if (row.size() < 4) continue;
        const Coefficients found = at(*polar, row[0], reynolds);
        ASSERT_NEAR(found.lift, row[1], 2e-6) << line;
        ASSERT_NEAR(found.drag, row[2], 2e-6) << line;
        ASSERT_NEAR(found.moment, row[GetParam().momentColumn], 2e-6) << line;
        first = std::min(first, row[0]);
        last = std::max(last, row[0]);
        ++rows;
    }
    EXPECT_EQ(rows, GetParam().rows);
    expectSmoothOutside(*polar, first, last);
}

INSTANTIATE_TEST_SUITE_P(Files, PublishedPolar,
                         ::testing::Values(Published{"sheldahl_klimas_NACA_0015.dat", 1287, 3},
                                           Published{"xf-clarky-il-500000.csv", 106, 4},
                                           Published{"xf-n0012-il-500000-n5.csv", 142, 4},
                                           Published{"xf-n0012-il-500000-n5.txt", 142, 4},
                                           Published{"xf-naca2408-il-50000.csv", 76, 4},
                                           Published{"xflr5_MH45_Re150k.txt", 53, 4},
                                           Published{"xfoil699_naca2412_re1e6.pol", 40, 4}));

}  // namespace
}  // namespace bt_fluid
