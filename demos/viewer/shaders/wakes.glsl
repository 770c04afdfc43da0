// The patches of Water::wakeGrids.

const int maxWakes = 32;

uniform int uWakeCount;
uniform sampler2DArray uWakes;       // Each patch has a layer of heights, and then one of foam.
uniform vec4 uWakeAxes[maxWakes];    // The x and z of its columns' and its rows' directions.
uniform vec3 uWakePlaces[maxWakes];  // The x and z of its origin, and the size of its cells.

// Returns a place among a patch's nodes, in cells.
vec2 inWake(int wake, vec2 point) {
    vec2 offset = (point - uWakePlaces[wake].xy) / uWakePlaces[wake].z;
    return vec2(dot(offset, uWakeAxes[wake].xy), dot(offset, uWakeAxes[wake].zw));
}

float wakeValue(int layer, vec2 node) {
    return textureLod(uWakes, vec3((node + 0.5) / float(textureSize(uWakes, 0).x), layer), 0.0).r;
}

bool isInWake(vec2 node) {
    return min(node.x, node.y) > 1.0 && max(node.x, node.y) < float(textureSize(uWakes, 0).x - 2);
}

// The waves are a few cells long, and fade out where the mesh or the pixels are coarser.
float wakeShare(int wake, float spacing) {
    return 1.0 - smoothstep(1.5, 5.0, spacing / uWakePlaces[wake].z);
}

float wakeHeight(vec2 point, float spacing) {
    float sum = 0.0;
    for (int i = 0; i < uWakeCount; ++i) {
        vec2 node = inWake(i, point);
        if (isInWake(node)) sum += wakeValue(2 * i, node) * wakeShare(i, spacing);
    }
    return sum;
}

// Returns the slope along x and z, and the foam.
vec3 wakeSlopeAndFoam(vec2 point, float pixel) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < uWakeCount; ++i) {
        vec2 node = inWake(i, point);
        if (!isInWake(node)) continue;
        // Differences across a whole cell have no jumps at the cells' edges.
        float a = wakeValue(2 * i, node + 0.5) - wakeValue(2 * i, node - 0.5);
        float b = wakeValue(2 * i, node + vec2(0.5, -0.5)) - wakeValue(2 * i, node + vec2(-0.5, 0.5));
        vec2 slope = (a + b) * uWakeAxes[i].xy + (a - b) * uWakeAxes[i].zw;
        sum += vec3(0.5 * slope / uWakePlaces[i].z * wakeShare(i, pixel), wakeValue(2 * i + 1, node));
    }
    return vec3(sum.xy, min(sum.z, 1.0));
}
