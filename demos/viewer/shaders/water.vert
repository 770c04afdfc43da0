// A point of the calm surface, moved by the library's waves and wakes.

layout(location = 0) in vec3 calm;
layout(location = 1) in vec4 flowAndSlope;
layout(location = 2) in vec2 spacingAndCover;

out vec3 vCalm;
out vec3 vWorld;
out vec2 vFlow;
out vec2 vSlope;
out float vCover;

uniform vec3 uWaveOrigin;

void main() {
    vCalm = calm;
    vFlow = flowAndSlope.xy;
    vSlope = flowAndSlope.zw;
    vCover = spacingAndCover.y;
    vWorld = calm + btFluidShoreSurface(calm - uWaveOrigin, spacingAndCover.x).displacement;
    vWorld.y += wakeHeight(vWorld.xz, spacingAndCover.x);
    gl_Position = project(vWorld);
}
