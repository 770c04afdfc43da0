in vec3 vCalm;
in vec3 vWorld;
in vec2 vFlow;
in vec2 vSlope;
in float vCover;

uniform sampler2D uBehind;       // The scene without its water.
uniform sampler2D uBehindDepth;
uniform sampler2D uMirror;       // What stands above the water, mirrored. Clear where there is sky.
uniform float uMirrorLevel;
uniform mat4 uIntoRegion;
uniform vec3 uRegionSize;
uniform vec3 uWaveOrigin;
uniform bool uRiver;
uniform bool uFromBelow;

// The planes round each hull's inside. A plane of zeros ends a hull.
const int maxWalls = 64;
uniform int uWallCount;
uniform vec4 uWalls[maxWalls];

out vec4 fragment;

bool isInsideHull(vec3 point) {
    bool inside = true;
    for (int i = 0; i < uWallCount; ++i) {
        bool ends = uWalls[i].xyz == vec3(0.0);
        if (ends && inside) return true;
        inside = ends || (inside && dot(uWalls[i].xyz, point) <= uWalls[i].w);
    }
    return false;
}

// The net of bright lines that ripples focus on the bottom, around a mean of 1.
float caustics(vec2 point, float pixel) {
    point = 1.1 * point + 0.6 * sin(1.3 * point.yx + 0.7 * uTime);
    float a = 1.0 - abs(2.0 * noise(vec3(point, 0.5 * uTime)) - 1.0);
    float b = 1.0 - abs(2.0 * noise(vec3(1.7 * point.yx + 9.0, 0.6 * uTime)) - 1.0);
    return 1.0 + (0.5 * (pow(a, 8.0) + pow(b, 8.0)) - 0.18) * resolved(0.4, pixel);
}

float distanceBehind(vec2 screen) {
    return distanceAheadOf(texture(uBehindDepth, screen).r);
}

vec3 seenThrough(vec2 screen, vec2 sway, float ahead, float pixel, float sun) {
    float gap = distanceBehind(screen) - ahead;
    vec2 bent = screen + sway * min(gap, 0.07 * uScale) / ahead * 0.22;
    if (distanceBehind(bent) < ahead) bent = screen;  // That is something in front of the water.

    vec3 point = uEye + rayThrough(bent) * distanceBehind(bent);
    float depth = max(vWorld.y - point.y, 0.0);
    vec3 color = texture(uBehind, bent).rgb;
    color *= mix(1.0, caustics(point.xz + depth * uSun.xz, pixel), smoothstep(0.0, 1.5, depth));
    // The light goes down, then back up along a ray that refraction has steepened.
    color = throughWater(color, 0.15 * uClarity + 1.3 * depth + 0.5 * distance(point, vWorld), sun);
    // A veil at the surface itself, so that a waterline shows.
    return mix(color, linearOf(uWaterColor) * (0.9 + 0.6 * sun), 0.35);
}

void main() {
    vec2 screen = gl_FragCoord.xy / uViewport;
    float ahead = 1.0 / gl_FragCoord.w;
    float pixel = max(length(dFdx(vWorld)), length(dFdy(vWorld)));
    vec3 inRegion = abs((uIntoRegion * vec4(vWorld, 1.0)).xyz);
    if (any(greaterThan(inRegion, uRegionSize)) || isInsideHull(vWorld)) discard;

    BtFluidSurface waves = btFluidShoreSurface(vCalm - uWaveOrigin, pixel);
    vec3 marks = uRiver ? shearedMarksAt(vCalm.xz, vFlow, pixel)
                        : marksAt(vCalm.xz, vFlow * uTime, pixel);
    vec3 wakes = wakeSlopeAndFoam(vWorld.xz, pixel);
    float rapids = smoothstep(0.0, 0.2, length(vSlope) * length(vFlow));
    float chop = 1.0 + 1.5 * rapids + (btFluidWaveCount > 0 ? 0.4 : 0.0);
    vec2 slope = vSlope - waves.normal.xz / waves.normal.y + chop * marks.xy + wakes.xy;
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    vec2 sway = (mat3(uView) * vec3(normal.x, 0.0, normal.z)).xz;
    vec3 toEye = normalize(uEye - vWorld);
    // A river shows over the pond that it runs through.
    gl_FragDepth = depthOf(uRiver ? 0.999 * ahead : ahead);

    if (uFromBelow) {
        // The sky shows through Snell's window; outside it, the surface mirrors the deep.
        float window = smoothstep(0.1, 0.75, dot(normal, -toEye));
        vec3 outside = texture(uBehind, screen + 0.1 * sway).rgb;
        fragment = vec4(mix(linearOf(uWaterColor), outside, window), vCover);
        return;
    }

    vec3 wander = 0.05 * uScale * vec3(marks.x, 0.0, marks.y);
    float sun = sunShare(vWorld + wander, vec3(0.0, 1.0, 0.0), 5.0);
    vec3 below = seenThrough(screen, sway, ahead, pixel, sun);

    // Ripples finer than a pixel roughen the water, and it is their near sides that are seen.
    float unresolved = 1.0 - resolved(0.13 * uScale, pixel);
    vec3 facing = normalize(normal + (0.02 + 0.09 * unresolved) * toEye);
    vec3 bounce = reflect(-toEye, facing);
    bounce.y = abs(bounce.y);
    vec2 wobble = sway * vec2(0.06, 0.16) * min(uScale / ahead, 1.0);
    float mirrorShare = 1.0 - smoothstep(0.05, 0.5, abs(vCalm.y - uMirrorLevel));
    // The mirror lies at the calm level, so a wave moves the image by twice its height.
    vec4 image = project(vec3(vWorld.x, 2.0 * vCalm.y - vWorld.y, vWorld.z));
    vec4 mirrored = mirrorShare * texture(uMirror, 0.5 + 0.5 * image.xy / image.w + wobble);
    vec3 sky = mix(cloudySky(bounce), clearSky(bounce), 0.7 + 0.3 * unresolved);
    vec3 above = sky * (1.0 - mirrored.a) + mirrored.rgb;

    // Light comes through a thin crest, greener than the deep.
    float crest = smoothstep(-0.1, 0.5, waves.squeeze) * min(length(waves.displacement), 1.0);
    below += linearOf(uWaterColor) * vec3(1.5, 3.0, 1.6) * crest;

    // Seen from above, a wave shows by the light that it gathers and the sky on its far side.
    vec2 tilt = wakes.xy - smoothstep(70.0, 140.0, uScale) * smoothstep(0.15, 0.45, toEye.y) * waves.normal.xz;
    float glimmer = 3.0 * dot(tilt, normalize(0.5 * uSun.xz - toEye.xz));
    glimmer /= 1.0 + 3.0 * abs(glimmer);
    below = below * (1.0 + 1.5 * glimmer) + 0.7 * horizonColor * max(glimmer, 0.0);

    vec3 color = mix(below, above, fresnel(vec3(0.03), dot(facing, toEye)));
    // The sun finds the steepest facets, which are finer than the ripples drawn here.
    vec3 twinkle = vec3(9.0 * vCalm.xz, 2.0 * uTime);
    vec2 finest = vec2(noise(twinkle), noise(twinkle + 40.0)) - 0.5;
    vec2 facet = slope + 4.5 * marks.xy + 0.5 * finest * resolved(0.2, pixel);
    vec3 facetNormal = normalize(vec3(-facet.x, 1.0, -facet.y));
    color += sun * min(sunGlint(facetNormal, toEye, vec3(0.02), 0.11 + 0.3 * unresolved), 6.0);

    // A thin bright edge where the water meets a body.
    float gap = (distanceBehind(screen) - ahead) * max(toEye.y, 0.3);
    float width = (0.02 + 0.05 * noise(vec3(5.0 * vCalm.xz, uTime))) * min(uScale / 20.0, 5.0);
    float edge = 1.0 - smoothstep(0.0, width, gap);
    color = mix(color, vec3(0.55 + 0.5 * sun), 0.4 * edge);

    float churn = max(max(waves.foam, 0.3 * rapids), 0.9 * wakes.z);
    float foam = churn * smoothstep(-0.1, 0.2, 0.22 + 0.5 * churn - marks.z);
    vec3 white = 1.1 * ambientLight(normal) + 0.4 * sunlight * sun * (0.3 + dot(normal, uSun));
    color = mix(color, white, min(1.2 * foam, 0.95));
    fragment = vec4(hazed(color, vWorld), vCover);
}
