// Turns the scene's light into the window's pixels, averaging the samples of each.

in vec2 vScreen;

uniform sampler2D uScene;
uniform sampler2D uSceneDepth;
uniform int uSamples;  // Along each side of a pixel. A dense screen has fewer texels than pixels.
uniform bool uUnderWater;

out vec4 fragment;

// Linear in the darks and mid-tones, with a shoulder that takes highlights to white.
vec3 toned(vec3 light) {
    light += 0.06 * max(max(light.r, max(light.g, light.b)) - 1.0, 0.0);
    return light / pow(1.0 + pow(light, vec3(2.5)), vec3(0.4));
}

void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < uSamples * uSamples; ++i) {
        vec2 at = vScreen + (vec2(i % uSamples, i / uSamples) - 0.5 * float(uSamples - 1)) / uViewport;
        vec3 light = max(textureLod(uScene, at, 0.0).rgb, 0.0);
        if (uUnderWater) {
            float ahead = distanceAheadOf(textureLod(uSceneDepth, at, 0.0).r);
            float path = ahead * length(rayThrough(vScreen));
            light = throughWater(light, 0.12 * uClarity + 0.2 * path, 1.0);
        }
        sum += toned(light);
    }
    fragment = vec4(pow(sum / float(uSamples * uSamples), vec3(1.0 / 2.2)), 1.0);
}
