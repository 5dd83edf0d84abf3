// Enlarges a bloom level smoothly and blends it into the next finer one.
uniform sampler2D source;
uniform vec2 texel;
uniform float share;
in vec2 uv;
out vec4 color;

void main() {
    vec2 rising = texel * 0.7, falling = vec2(rising.x, -rising.y);
    vec3 sum = texture(source, uv + rising).rgb + texture(source, uv - rising).rgb
             + texture(source, uv + falling).rgb + texture(source, uv - falling).rgb;
    color = vec4(sum / 4.0, 1.0) * share;
}
