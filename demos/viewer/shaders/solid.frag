in vec3 vWorld;
in vec3 vNormal;
in vec3 vPattern;
in vec3 vColor;
flat in vec3 vStyle;

uniform vec4 uClipPlane;

out vec4 fragment;

void main() {
    vec3 normal = normalize(gl_FrontFacing ? vNormal : -vNormal);
    vec3 toEye = normalize(uEye - vWorld);
    float pixel = max(length(dFdx(vPattern)), length(dFdy(vPattern)));
    if (dot(uClipPlane, vec4(vWorld, 1.0)) < 0.0) discard;
    Surface surface = surfaceOf(int(vStyle.x), vColor, vPattern, pixel);

    float sun = sunShare(vWorld, normal, 2.0);
    float direct = 0.64 * sun * max(dot(normal, uSun), 0.0) + 0.5 * surface.glow;
    vec3 diffuse = ambientLight(normal) + direct * sunlight;

    vec3 headOn = mix(vec3(0.04), surface.color, surface.metal);
    vec3 bounce = reflect(-toEye, normal);
    vec3 mirrored = mix(vec3(0.12, 0.2, 0.23), clearSky(bounce), smoothstep(-0.3, 0.1, bounce.y));
    vec3 surroundings = mix(mirrored, 1.3 * ambientLight(bounce), surface.roughness);
    vec3 reflectance = mix(fresnel(headOn, dot(normal, toEye)), headOn, sqrt(surface.roughness));

    vec3 color = surface.color * (1.0 - surface.metal) * diffuse + reflectance * surroundings +
                 sun * sunGlint(normal, toEye, headOn, surface.roughness);
    color += vStyle.z * vec3(0.3, 0.2, 0.03) * (0.4 + pow(1.0 - abs(dot(normal, toEye)), 2.0));
    fragment = vec4(hazed(color, vWorld), vStyle.y);
    gl_FragDepth = depthOf(1.0 / gl_FragCoord.w);
}
