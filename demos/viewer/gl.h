#pragma once

// The viewer keeps to what OpenGL 3.3 and WebGL 2 share.
#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#elif __has_include(<glad/gl.h>)
#include <glad/gl.h>
#else
#include <glad/glad.h>
#endif

#include <LinearMath/btTransform.h>

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "bt_fluid/shore_shader.h"
#include "demos/viewer/frame.h"

// Owners of OpenGL's objects. They need the window's context for as long as they live.

namespace bt_fluid::demos {

class Uncopyable {
public:
    Uncopyable() = default;
    Uncopyable(const Uncopyable&) = delete;
    Uncopyable& operator=(const Uncopyable&) = delete;
};

class Buffer : Uncopyable {
public:
    explicit Buffer(GLenum target = GL_ARRAY_BUFFER) : target_(target) { glGenBuffers(1, &id_); }
    ~Buffer() { glDeleteBuffers(1, &id_); }

    void bind() const { glBindBuffer(target_, id_); }
    void bindAsBlock(GLuint binding) const { glBindBufferBase(target_, binding, id_); }

    template <class T>
    void fill(const std::vector<T>& items, GLenum usage) const {
        bind();
        glBufferData(target_, static_cast<GLsizeiptr>(items.size() * sizeof(T)), items.data(),
                     usage);
    }

private:
    GLenum target_;
    GLuint id_ = 0;
};

class VertexArray : Uncopyable {
public:
    enum class Rate : std::uint8_t { PerVertex, PerInstance };

    VertexArray() { glGenVertexArrays(1, &id_); }
    ~VertexArray() { glDeleteVertexArrays(1, &id_); }

    void bind() const { glBindVertexArray(id_); }
    /// Feeds the next attribute locations from a buffer of packed floats, so many to each.
    void attach(const Buffer& buffer, Rate rate, std::initializer_list<int> floatCounts);

private:
    GLuint id_ = 0;
    GLuint nextLocation_ = 0;
};

/// An array of textures.
class FloatLayers : Uncopyable {
public:
    FloatLayers() { glGenTextures(1, &id_); }
    ~FloatLayers() { glDeleteTextures(1, &id_); }

    void bind(int unit) const;
    // These two fill the array that is bound.
    /// Each layer is a square with one number in each texel, and is interpolated linearly.
    static void fill(int size, const std::vector<const float*>& layers);
    static void fill(const ShoreTexture& texture);

private:
    GLuint id_ = 0;
};

/// A depth texture to draw into, with or without a colour texture of unbounded light.
class Target : Uncopyable {
public:
    enum class Kind : std::uint8_t { Light, ShadowMap };

    Target(Kind kind, Size size);
    ~Target();

    /// Draws into it from now on.
    void bind() const;
    void clear() const;
    void copyTo(const Target& other) const;

    Size size() const { return size_; }
    GLuint color() const { return color_; }
    GLuint depth() const { return depth_; }

private:
    Size size_;
    GLuint framebuffer_ = 0;
    GLuint color_ = 0;
    GLuint depth_ = 0;
};

class Program : Uncopyable {
public:
    /// Each stage is its sources in order, after frame.glsl. Throws with the compiler's message.
    Program(std::initializer_list<std::string_view> vertex,
            std::initializer_list<std::string_view> fragment);
    ~Program() { glDeleteProgram(id_); }

    /// Makes it current, with the uniforms of frame.glsl and the shadow map set.
    void use(const Frame& frame) const;

    GLint location(const char* name) const { return glGetUniformLocation(id_, name); }
    void set(const char* name, bool value) const;
    void set(const char* name, int value) const;
    void set(const char* name, double value) const;
    void set(const char* name, const btVector3& value) const;
    void set(const char* name, const btTransform& value) const;
    void setBlock(const char* name, GLuint binding, const Buffer& buffer) const;
    /// Unit 0 is the shadow map's.
    void setTexture(const char* name, int unit, GLuint texture) const;

private:
    GLuint id_ = glCreateProgram();
};

}  // namespace bt_fluid::demos
