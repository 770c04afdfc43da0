#if __has_include(<glad/gl.h>)
#include <glad/gl.h>
#else
#include <glad/glad.h>
#endif

#include <GLFW/glfw3.h>

#include <array>
#include <string>

#include "tests/sea/exact_sea.h"

namespace bt_fluid::testing {
namespace {

constexpr int side = 64;  // Pixels, each one a vertex of a drawn surface.

constexpr const char* wholeScreen = R"(
void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); })";

constexpr const char* surfaceAsColor = R"(
uniform vec3 across, along;
uniform float resolution;
uniform bool normals;
out vec4 color;
void main() {
    vec3 calm = across * gl_FragCoord.x + along * gl_FragCoord.y;
    BtFluidSurface surface = btFluidSurface(calm, resolution);
    color = normals ? vec4(surface.normal, surface.foam)
                    : vec4(calm + surface.displacement, surface.squeeze);
})";

struct Pixel {
    float x, y, z;
    float crest;  ///< The squeeze of a vertex, or the foam beside a normal.
    btVector3 vector() const { return {x, y, z}; }
};

class WaveShader : public ::testing::Test {
protected:
    void SetUp() override {
        if (glfwInit() == GLFW_FALSE) GTEST_SKIP() << "There is no display; try xvfb-run";
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        GLFWwindow* window = glfwCreateWindow(side, side, "", nullptr, nullptr);
        if (window == nullptr) GTEST_SKIP() << "There is no OpenGL 3.3";
        glfwMakeContextCurrent(window);
#if __has_include(<glad/gl.h>)
        gladLoadGL(glfwGetProcAddress);
#else
        gladLoadGLLoader(reinterpret_cast<GLADloadproc>(glfwGetProcAddress));
#endif
        program_ = glCreateProgram();
        compile(GL_VERTEX_SHADER, wholeScreen);
        compile(GL_FRAGMENT_SHADER, std::string(waveShaderSource()) + surfaceAsColor);
        glLinkProgram(program_);
        glUseProgram(program_);

        GLuint name = 0;
        glGenFramebuffers(1, &name);
        glBindFramebuffer(GL_FRAMEBUFFER, name);
        glGenRenderbuffers(1, &name);
        glBindRenderbuffer(GL_RENDERBUFFER, name);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA32F, side, side);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, name);
        glGenVertexArrays(1, &name);
        glBindVertexArray(name);
        glGenBuffers(1, &name);
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, name);
        glViewport(0, 0, side, side);
        ASSERT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    }

    void TearDown() override {
        glfwTerminate();
    }

    void set(const char* name, const btVector3& v) const {
        glUniform3f(glGetUniformLocation(program_, name), float(v.x()), float(v.y()), float(v.z()));
    }

    std::vector<Pixel> render(const WaveUniforms& waves, bool normals, float resolution = 0) const {
        glBufferData(GL_UNIFORM_BUFFER, sizeof waves, &waves, GL_STREAM_DRAW);
        glUniform1i(glGetUniformLocation(program_, "normals"), normals ? 1 : 0);
        glUniform1f(glGetUniformLocation(program_, "resolution"), resolution);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        std::vector<Pixel> pixels(side * side);
        glReadPixels(0, 0, side, side, GL_RGBA, GL_FLOAT, pixels.data());
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        return pixels;
    }

    void expectSameSurface(const Water& water, const btVector3& origin, const btVector3& up) const {
        const btVector3 along = up.cross({1, 0, 0});
        set("across", {1.37F, 0, 0});
        set("along", along * 1.13F);
        const WaveUniforms waves = waveUniforms(water, origin);
        const std::vector<Pixel> vertices = render(waves, false);
        const std::vector<Pixel> normals = render(waves, true);
        double highest = 0;
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            const btVector3 vertex = origin + vertices[i].vector();
            highest = std::max(highest, double{vertex.dot(up)});
            ASSERT_NEAR(water.heightAt(vertex), vertex.dot(up), 1e-3);
            ASSERT_THAT(water.normalAt(vertex), isNear(normals[i].vector(), 0.03));
            ASSERT_NEAR(water.squeezeAt(vertex), vertices[i].crest, 0.005);
            ASSERT_NEAR(water.foamAt(vertex), normals[i].crest, 0.02);
        }
        EXPECT_GT(highest, 0.5);
    }

private:
    void compile(GLenum stage, const std::string& body) const {
        const std::array<const char*, 2> texts{"#version 330 core\n", body.c_str()};
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 2, texts.data(), nullptr);
        glCompileShader(shader);
        std::array<char, 1024> log{};
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        GLint compiled = GL_FALSE;
        glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
        EXPECT_EQ(compiled, GL_TRUE) << log.data();
        glAttachShader(program_, shader);
    }

    GLuint program_ = 0;
};

TEST_F(WaveShader, DrawsSteepWavesWhereTheHeightQueryFindsThem) {
    const Pool pool(withWaves({wave(2, 30, {1, 0, 0}, 0, 1), wave(0.7, 11, {1, 0, 1}, 2, 1)}));
    expectSameSurface(pool.water, {0, 0, 0}, {0, 1, 0});
}

TEST_F(WaveShader, AgreesInAFadeBetweenTheLargestSeasAfterADayFarOut) {
    SeaState sea = seaState(5, 8, 1);
    sea.waveCount = maxWaves;
    Pool pool(withWaves(jonswapWaves(sea)));
    pool.environment.setTime(24 * 3600);
    sea.seed = 2;
    pool.water.fadeToWaves(jonswapWaves(sea), 3);
    pool.run(Seconds{1});
    expectSameSurface(pool.water, {4000, 0, -3000}, {0, 1, 0});
}

TEST_F(WaveShader, AgreesWithZUp) {
    World world;
    world.world.setGravity({0, 0, -10});
    const Water& water = world.environment.addWater(withWaves(jonswapWaves(seaState(3, 6, 1))));
    world.run(Seconds{1});
    expectSameSurface(water, {10, 20, 0}, {0, 0, 1});
}

TEST_F(WaveShader, SqueezesACrestAndFadesWavesThatTheMeshCannotShow) {
    const Pool pool(withWaves({wave(0.5, 10, {1, 0, 0}, 0, 1)}));
    const WaveUniforms waves = waveUniforms(pool.water, {0, 0, 0});
    EXPECT_NEAR(render(waves, false, 3)[0].crest, 0.5 * 2 * pi / 10, 1e-4);
    EXPECT_EQ(render(waves, false, 7)[0].y, 0);
}

}  // namespace
}  // namespace bt_fluid::testing
