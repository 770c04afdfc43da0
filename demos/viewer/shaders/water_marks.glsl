// What marks the surface without moving a body: ripples, and the pattern of foam.

vec2 rippleSlope(vec2 point, float pixel) {
    const float trains = 16.0;
    const float ratio = 0.76;  // Of each wavelength to the one before.
    // The further off the camera, the longer the ripples that are worth drawing.
    float first = log(uScale / 25.0) / log(ratio);
    vec2 slope = vec2(0.0);
    for (float i = ceil(first); i < first + trains; ++i) {
        float wavelength = 10.0 * pow(ratio, i);
        float heading = 0.6 + 1.3 * sin(2.39996 * i);
        vec2 direction = vec2(cos(heading), sin(heading));
        float k = 2.0 * pi / wavelength;
        // Each train comes in uneven groups, or their sum would show a lattice.
        float group = noise(point / (2.5 * wavelength), i);
        float phase = k * dot(direction, point) - 0.6 * sqrt(9.81 * k) * uTime + 4.0 * group;
        float fade = min(min(i - first, first + trains - i), 1.0);
        fade *= resolved(0.5 * wavelength, pixel);
        slope += direction * cos(phase) * (0.024 + 0.0018 * (i - first)) * group * fade;
    }
    return slope;
}

// From 0 to 1. Foam covers the low parts first, which make a net of veins.
float foamPattern(vec2 point, float pixel) {
    float veins = 0.0;
    float weight = 0.36;
    float size = 1.1;
    for (int i = 0; i < 4; ++i) {
        veins += weight * mix(0.36, abs(2.0 * noise(point / size, float(i)) - 1.0), resolved(size, pixel));
        point = mat2(0.8, 0.6, -0.6, 0.8) * point;
        weight *= 0.85;
        size *= 0.4;
    }
    return veins;
}

// The ripples' slope and the foam's pattern, in water that has come this far.
vec3 marksAt(vec2 point, vec2 carried, float pixel) {
    return vec3(rippleSlope(point - carried, pixel), foamPattern(point - carried, pixel));
}

// A flow that differs from place to place would shear the marks without end, so two sets take
// turns to fade out and start again.
vec3 shearedMarksAt(vec2 point, vec2 flow, float pixel) {
    const float seconds = 2.0;
    float turn = fract(uTime / seconds);
    return mix(marksAt(point, flow * seconds * (turn - 0.5), pixel),
               marksAt(point + 37.0, flow * seconds * (fract(turn + 0.5) - 0.5), pixel),
               smoothstep(0.0, 1.0, abs(2.0 * turn - 1.0)));
}
