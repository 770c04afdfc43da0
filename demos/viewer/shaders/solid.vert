layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 pattern;
layout(location = 3) in vec3 tint;
// For each instance:
layout(location = 4) in mat3 rotation;
layout(location = 7) in vec3 origin;
layout(location = 8) in vec3 scale;
layout(location = 9) in vec3 color;
layout(location = 10) in vec3 style;  // Finish, opacity, and how much it is highlighted.

uniform bool uForShadow;

out vec3 vWorld;
out vec3 vNormal;
out vec3 vPattern;
out vec3 vColor;
flat out vec3 vStyle;

void main() {
    vWorld = origin + rotation * (position * scale);
    vNormal = rotation * normalize(normal / scale);
    vPattern = pattern * scale;
    vColor = linearOf(color * tint);
    vStyle = style;
    gl_Position = uForShadow ? uShadowView * vec4(vWorld, 1.0) : project(vWorld);
    // What is nearer the sun than the map's cube still casts a shadow.
    if (uForShadow) gl_Position.z = max(gl_Position.z, -1.0);
}
