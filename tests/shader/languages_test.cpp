#include <bt_fluid/shore_shader.h>
#include <gmock/gmock.h>

#include <cstddef>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>

namespace bt_fluid::testing {
namespace {

#ifdef BT_FLUID_GLSLANG
constexpr std::string_view glslang = BT_FLUID_GLSLANG;
#else
constexpr std::string_view glslang;
#endif

/// Compiles a vertex shader with Khronos's reference compiler, and compares the layout that it
/// gives the block with WaveUniforms.
void expectCompiles(const std::string& name, const std::string& source,
                    const std::string& options) {
    if (glslang.empty()) GTEST_SKIP() << "glslangValidator is not installed";
    const std::string file = "wave_shader_" + name + ".vert";
    std::ofstream(file) << source;
    const std::string command =
        '"' + std::string(glslang) + "\" -l -q " + options + ' ' + file + " > " + file + ".log";
    const int status = std::system(command.c_str());
    std::ifstream stream(file + ".log");
    const std::string log(std::istreambuf_iterator<char>(stream), {});
    ASSERT_EQ(status, 0) << log;

    using Term = WaveUniforms::Term;
    const auto expectAt = [&](const std::string& member, std::size_t offset) {
        EXPECT_THAT(log, ::testing::HasSubstr(member + ": offset " + std::to_string(offset) + ','));
    };
    const std::size_t first = offsetof(WaveUniforms, terms);
    expectAt("btFluidUp", offsetof(WaveUniforms, up));
    expectAt("btFluidWaveCount", offsetof(WaveUniforms, count));
    expectAt("btFluidWave.direction", first + offsetof(Term, direction));
    expectAt("btFluidWave.perWavelength", first + offsetof(Term, perWavelength));
    expectAt("btFluidWave.phase", first + offsetof(Term, phase));
    expectAt("btFluidWave.amplitude", first + offsetof(Term, amplitude));
    expectAt("btFluidWave.sway", first + offsetof(Term, sway));
    EXPECT_THAT(log, ::testing::HasSubstr("topLevelArrayStride " + std::to_string(sizeof(Term))));
    EXPECT_THAT(log, ::testing::HasSubstr("size " + std::to_string(sizeof(WaveUniforms))));
    if (source.find("BtFluidShore") == std::string::npos) return;
    expectAt("btFluidColumnsPerMeter", offsetof(ShoreUniforms, columnsPerMeter));
    expectAt("btFluidColumn", offsetof(ShoreUniforms, column));
    expectAt("btFluidRowsPerMeter", offsetof(ShoreUniforms, rowsPerMeter));
    expectAt("btFluidRow", offsetof(ShoreUniforms, row));
    expectAt("btFluidLastTexel", offsetof(ShoreUniforms, lastTexel));
    expectAt("btFluidRecovery", offsetof(ShoreUniforms, recovery));
}

TEST(WaveShaderSource, CompilesAsHlslWithTheLayoutOfTheUniforms) {
    expectCompiles("hlsl", std::string(waveShaderSource(ShaderLanguage::Hlsl)) + R"(
        float4 main(float3 calm : POSITION) : SV_Position {
            BtFluidSurface surface = btFluidSurface(calm, 0.0);
            return float4(calm + surface.displacement + surface.normal, surface.foam);
        })",
                   "-D -V -e main --auto-map-bindings -o wave_shader_hlsl.spv");
}

TEST(WaveShaderSource, CompilesAsGlslAndGlslEsWithTheLayoutOfTheUniforms) {
    const std::string body = std::string(waveShaderSource()) + R"(
        in vec3 calm;
        void main() {
            BtFluidSurface surface = btFluidSurface(calm, 0.0);
            gl_Position = vec4(calm + surface.displacement + surface.normal, surface.foam);
        })";
    expectCompiles("glsl", "#version 330 core\n" + body, "");
    expectCompiles("es", "#version 300 es\n" + body, "");
}

TEST(ShoreShaderSource, CompilesInEachLanguageWithTheLayoutOfTheUniforms) {
    expectCompiles("shore_hlsl", std::string(shoreShaderSource(ShaderLanguage::Hlsl)) + R"(
        float4 main(float3 calm : POSITION) : SV_Position {
            BtFluidSurface surface = btFluidShoreSurface(calm, 0.0);
            return float4(calm + surface.displacement + surface.normal, btFluidShoreDepth(calm));
        })",
                   "-D -V -e main --auto-map-bindings -o wave_shader_shore_hlsl.spv");
    const std::string body = std::string(shoreShaderSource()) + R"(
        in vec3 calm;
        void main() {
            BtFluidSurface surface = btFluidShoreSurface(calm, 0.0);
            gl_Position = vec4(calm + surface.displacement + surface.normal, btFluidShoreDepth(calm));
        })";
    expectCompiles("shore_glsl", "#version 330 core\n" + body, "");
    expectCompiles("shore_es", "#version 300 es\n" + body, "");
}

}  // namespace
}  // namespace bt_fluid::testing
