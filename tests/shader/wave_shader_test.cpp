#if __has_include(<glad/gl.h>)
#include <glad/gl.h>
#else
#include <glad/glad.h>
#endif

#include <GLFW/glfw3.h>

#include <array>
#include <string>

#include "tests/shores/coast.h"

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
    virtual std::string surfaceSource() const { return std::string(waveShaderSource()); }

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
        compile(GL_FRAGMENT_SHADER, surfaceSource() + surfaceAsColor);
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

    GLuint program() const {
        return program_;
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

class ShoreShader : public WaveShader {
protected:
    std::string surfaceSource() const override {
        return std::string(shoreShaderSource()) + "#define btFluidSurface btFluidShoreSurface\n";
    }

    /// Leaves the buffer of the waves bound, for render().
    void upload(const Water& water, const btVector3& origin) const {
        std::array<GLuint, 2> buffers{};
        glGenBuffers(2, buffers.data());
        const ShoreUniforms uniforms = shoreUniforms(water, origin);
        glUniformBlockBinding(program(), glGetUniformBlockIndex(program(), "BtFluidShore"), 1);
        glBindBufferBase(GL_UNIFORM_BUFFER, 1, buffers[1]);
        glBufferData(GL_UNIFORM_BUFFER, sizeof uniforms, &uniforms, GL_STREAM_DRAW);
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffers[0]);

        const ShoreTexture texture = shoreTexture(water);
        glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RG32F, texture.width, texture.height,
                     texture.layers, 0, GL_RG, GL_FLOAT, texture.texels.data());
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }

    /// Draws a square that starts at `origin`, with its vertices `spacing` apart.
    void expectSameShore(const Water& water, const btVector3& origin, const btVector3& up,
                         btScalar spacing) const {
        set("across", {spacing, 0, 0});
        set("along", btVector3(1, 0, 0).cross(up) * spacing);
        upload(water, origin);
        const WaveUniforms waves = waveUniforms(water, origin);
        const std::vector<Pixel> vertices = render(waves, false);
        const std::vector<Pixel> normals = render(waves, true);
        double highest = 0;
        double worst = 0;
        std::size_t otherNormals = 0;
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            const btVector3 vertex = origin + vertices[i].vector();
            highest = std::max(highest, double{vertex.dot(up)});
            worst = std::max(worst, double{btFabs(water.heightAt(vertex) - vertex.dot(up))});
            ASSERT_NEAR(water.squeezeAt(vertex), vertices[i].crest, 0.01);
            ASSERT_NEAR(water.foamAt(vertex), normals[i].crest, 0.03);
            if (!(water.normalAt(vertex).distance(normals[i].vector()) < 0.05)) ++otherNormals;
        }
        EXPECT_LT(worst, 2e-3);
        // The query's normal is a mean over a few centimetres, so it differs beside a crease.
        EXPECT_LT(otherNormals, vertices.size() / 100);
        EXPECT_GT(highest, 0.3);
    }
};

TEST_F(ShoreShader, AgreesRoundAnIslandInAFadeAndBeyondTheMap) {
    Pool pool(over(island(), jonswapWaves(seaState(2.5, 8, 1))));
    pool.environment.setTime(24 * 3600);
    const std::uint64_t before = shoreTextureKey(pool.water);
    pool.step();
    EXPECT_EQ(shoreTextureKey(pool.water), before);
    pool.water.fadeToWaves({swell(0.8, 9, 70), swell(0.2, 4, 100, 1)}, 3);
    pool.run(Seconds{1});
    EXPECT_NE(shoreTextureKey(pool.water), before);
    expectSameShore(pool.water, {-110, 0, -110}, {0, 1, 0}, 3.37F);
    expectSameShore(pool.water, {-700, 0, -700}, {0, 1, 0}, 23.3F);
}

TEST_F(ShoreShader, AgreesAtAThinWallOnATurnedMapWithZUp) {
    const auto map = mapOf(0, 0, 61, 61, 2,
                           [](double x, double z) { return x == 60 && z < 70 ? -1 : 12 - x / 9; });
    map->columnStep = {1.6F, 1.2F, 0};
    map->rowStep = {-1.2F, 1.6F, 0};
    World world;
    world.world.setGravity({0, 0, -10});
    const Water& water = world.environment.addWater(over(map, jonswapWaves(seaState(2, 6))));
    world.run(Seconds{1});
    expectSameShore(water, {-40, 150, 0}, {0, 0, 1}, 2.13F);
}

TEST_F(ShoreShader, DrawsAWaterWithoutAMapToo) {
    const Pool pool(withWaves(jonswapWaves(seaState(3, 6, 1))));
    upload(pool.water, {10, 0, 20});
    expectSameSurface(pool.water, {10, 0, 20}, {0, 1, 0});
}

}  // namespace
}  // namespace bt_fluid::testing
