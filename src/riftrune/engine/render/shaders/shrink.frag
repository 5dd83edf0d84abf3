// Averages taps x taps samples over two texels of the target, keeping what exceeds the threshold.
uniform sampler2D source;
uniform vec2 texel;
uniform int taps;
uniform float threshold;
in vec2 uv;
out vec4 color;

void main() {
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < taps * taps; tap++) {
        vec2 offset = (vec2(tap % taps, tap / taps) + 0.5) / float(taps) * 2.0 - 1.0;
        vec3 light = clamp(textureLod(source, uv + offset * texel, 0.0).rgb, 0.0, 6.0);
        float peak = max(light.r, max(light.g, light.b));
        sum += light * max(peak - threshold, 0.0) / max(peak, 1e-4);
    }
    color = vec4(sum / float(taps * taps), 1.0);
}
