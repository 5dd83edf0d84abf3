// A baked layer. A slow wave runs through whatever is bright.
uniform sampler2D source;
uniform float pulse;
in vec2 uv;
in float phase;
out vec4 color;

void main() {
    color = texture(source, uv);
    float saw = fract(phase) * 2.0 - 1.0;
    float wave = 4.0 * saw * (1.0 - abs(saw));
    float emissive = clamp(max(color.r, max(color.g, color.b)) * 4.0 - 1.0, 0.0, 1.0);
    color.rgb *= 1.0 + pulse * wave * emissive;
}
