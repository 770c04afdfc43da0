// What every shader knows of the frame. Set by Program::use.

#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
precision highp sampler2DShadow;
#endif

uniform mat4 uView;       // World to camera. In the mirror pass, the mirrored camera.
uniform vec3 uEye;
uniform vec3 uLens;       // The focal length over half the width and height; the near distance.
uniform vec2 uViewport;   // Pixels.
uniform mat4 uShadowView; // World to the shadow map's cube, from -1 to 1.
uniform vec3 uSun;        // Toward it.
uniform float uTime;
uniform float uScale;     // The camera's distance from what it looks at, m.

const float pi = 3.14159265;

vec4 project(vec3 world) {
    vec3 view = (uView * vec4(world, 1.0)).xyz;
    return vec4(view.xy * uLens.xy, -view.z - 2.0 * uLens.z, -view.z);
}

// The depth buffer is logarithmic, so that a runway 2 km off still lies on top of its field.
const float depthOctaves = 20.0;

float depthOf(float distanceAhead) {
    return log2(1.0 + distanceAhead) / depthOctaves;
}

float distanceAheadOf(float depth) {
    return exp2(depth * depthOctaves) - 1.0;
}

// The ray through a point of the screen, from 0 to 1, scaled to go 1 m ahead.
vec3 rayThrough(vec2 screen) {
    return vec3((2.0 * screen - 1.0) / uLens.xy, -1.0) * mat3(uView);
}

vec3 linearOf(vec3 srgb) {
    return pow(srgb, vec3(2.2));
}
