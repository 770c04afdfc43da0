#include "demos/viewer/gl.h"

#include <shaders.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <stdexcept>
#include <string>

#include "demos/scenes/mesh.h"
#include "demos/viewer/platform.h"

namespace bt_fluid::demos {

namespace {

GLuint attachTexture(GLenum attachment, Size size, GLint storage, GLenum format, GLint filter) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    const GLenum type = format == GL_DEPTH_COMPONENT ? GL_UNSIGNED_INT : GL_FLOAT;
    glTexImage2D(GL_TEXTURE_2D, 0, storage, size.width, size.height, 0, format, type, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    return texture;
}

void attachShader(GLuint program, GLenum stage, std::initializer_list<std::string_view> sources) {
    // The compiler's messages number each source, from 1, and count lines within it.
    std::string text = std::string(glslVersion) + "\n" + shaders::frame_glsl;
    int number = 0;
    for (const std::string_view source : sources) {
        text.append("\n#line 1 ").append(std::to_string(++number)).append("\n").append(source);
    }
    const GLuint shader = glCreateShader(stage);
    const char* start = text.c_str();
    glShaderSource(shader, 1, &start, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);

    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_TRUE) return glDeleteShader(shader);  // The program keeps it.
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    throw std::runtime_error(std::string("A shader did not compile:\n") + log.data());
}

}  // namespace

void VertexArray::attach(const Buffer& buffer, Rate rate, std::initializer_list<int> floatCounts) {
    bind();
    buffer.bind();
    constexpr int floatSize = sizeof(float);
    const int stride = std::accumulate(floatCounts.begin(), floatCounts.end(), 0) * floatSize;
    std::intptr_t offset = 0;
    for (const int count : floatCounts) {
        glEnableVertexAttribArray(nextLocation_);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
        const auto* start = reinterpret_cast<const void*>(offset);
        glVertexAttribPointer(nextLocation_, count, GL_FLOAT, GL_FALSE, stride, start);
        glVertexAttribDivisor(nextLocation_++, rate == Rate::PerInstance ? 1 : 0);
        offset += std::intptr_t{count} * floatSize;
    }
}

void FloatLayers::bind(int unit) const {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(GL_TEXTURE_2D_ARRAY, id_);
}

void FloatLayers::fill(const ShoreTexture& texture) {
    constexpr GLenum target = GL_TEXTURE_2D_ARRAY;
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(target, filter, GL_NEAREST);
    glTexImage3D(target, 0, GL_RG32F, texture.width, texture.height, texture.layers, 0, GL_RG,
                 GL_FLOAT, texture.texels.data());
}

void FloatLayers::fill(int size, const std::vector<const float*>& layers) {
    constexpr GLenum target = GL_TEXTURE_2D_ARRAY;
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    const auto count = static_cast<GLsizei>(layers.size());
    glTexImage3D(target, 0, GL_R16F, size, size, count, 0, GL_RED, GL_FLOAT, nullptr);
    for (GLint i = 0; i < count; ++i)
        glTexSubImage3D(target, 0, 0, 0, i, size, size, 1, GL_RED, GL_FLOAT, layers[i]);
}

Target::Target(Kind kind, Size size) : size_(size) {
    glGenFramebuffers(1, &framebuffer_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    depth_ = attachTexture(GL_DEPTH_ATTACHMENT, size, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT,
                           kind == Kind::ShadowMap ? GL_LINEAR : GL_NEAREST);
    if (kind == Kind::ShadowMap) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        const GLenum noColor = GL_NONE;
        glDrawBuffers(1, &noColor);
        glReadBuffer(GL_NONE);
    } else {
        color_ = attachTexture(GL_COLOR_ATTACHMENT0, size, GL_RGBA16F, GL_RGBA, GL_LINEAR);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw std::runtime_error("OpenGL cannot draw into a picture of " +
                                 std::to_string(size.width) + " by " + std::to_string(size.height) +
                                 " pixels");
    }
}

Target::~Target() {
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteTextures(1, &color_);
    glDeleteTextures(1, &depth_);
}

void Target::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, size_.width, size_.height);
}

void Target::clear() const {
    bind();
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Target::copyTo(const Target& other) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, other.framebuffer_);
    glBlitFramebuffer(0, 0, size_.width, size_.height, 0, 0, size_.width, size_.height,
                      GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    bind();
}

Program::Program(std::initializer_list<std::string_view> vertex,
                 std::initializer_list<std::string_view> fragment) {
    attachShader(id_, GL_VERTEX_SHADER, vertex);
    attachShader(id_, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(id_);
    GLint linked = GL_FALSE;
    glGetProgramiv(id_, GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE) return;
    std::array<char, 2048> log{};
    glGetProgramInfoLog(id_, log.size(), nullptr, log.data());
    throw std::runtime_error(std::string("The shaders did not link:\n") + log.data());
}

void Program::use(const Frame& frame) const {
    const Viewpoint& viewpoint = frame.viewpoint;
    glUseProgram(id_);
    set("uView", viewpoint.pose.inverse());
    set("uEye", viewpoint.eye());
    set("uLens", btVector3(viewpoint.focalX, viewpoint.focalY, viewpoint.distance() / 50));
    glUniform2f(location("uViewport"), static_cast<float>(frame.size.width),
                static_cast<float>(frame.size.height));
    set("uShadowView", frame.shadowView);
    set("uSun", frame.sun);
    set("uTime", frame.time);
    set("uScale", viewpoint.distance());
    setTexture("uShadowMap", 0, frame.shadowMap);
}

void Program::set(const char* name, bool value) const {
    set(name, value ? 1 : 0);
}

void Program::set(const char* name, int value) const {
    glUniform1i(location(name), value);
}

void Program::set(const char* name, double value) const {
    glUniform1f(location(name), static_cast<float>(value));
}

void Program::set(const char* name, const btVector3& value) const {
    glUniform3fv(location(name), 1, floatsOf(value).data());
}

void Program::set(const char* name, const btTransform& value) const {
    alignas(16) std::array<btScalar, 16> matrix{};
    value.getOpenGLMatrix(matrix.data());
    std::array<float, 16> floats{};
    std::copy(matrix.begin(), matrix.end(), floats.begin());
    glUniformMatrix4fv(location(name), 1, GL_FALSE, floats.data());
}

void Program::setBlock(const char* name, GLuint binding, const Buffer& buffer) const {
    glUniformBlockBinding(id_, glGetUniformBlockIndex(id_, name), binding);
    buffer.bindAsBlock(binding);
}

void Program::setTexture(const char* name, int unit, GLuint texture) const {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(GL_TEXTURE_2D, texture);
    set(name, unit);
}

}  // namespace bt_fluid::demos
