uniform sampler2D source;
uniform float desaturation, opacity;
uniform vec4 flash;
#if BLOOM
uniform sampler2D glare;
uniform float bloom, vignette;
#endif
in vec2 uv;
out vec4 color;

void main() {
    vec3 light = texture(source, uv).rgb;
#if BLOOM
    // Bloom and vignette spare what is bright already, so that players keep their colours.
    float peak = max(light.r, max(light.g, light.b)), dark = max(1.0 - peak, 0.0);
    vec3 haze = texture(glare, uv).rgb * bloom;
    light += dark * haze / (1.0 + max(haze.r, max(haze.g, haze.b)));
    // What the screen cannot show burns towards white.
    light = mix(light / max(peak, 1.0), vec3(1.0), 1.0 - inversesqrt(max(peak, 1.0)));
    light *= 1.0 - vignette * dark * smoothstep(0.25, 0.75, length(uv - 0.5));
    // Dither, or the dark gradients show bands.
    float grain = fract(52.98292 * fract(dot(gl_FragCoord.xy, vec2(0.0671106, 0.0058372))));
    light += (grain - 0.5) / 255.0;
#endif
    light = mix(light, vec3(dot(light, vec3(0.3, 0.55, 0.15))), desaturation);
    color = vec4(light * (1.0 - flash.a) + flash.rgb, 1.0) * opacity;
}
