// One direction of a Gaussian blur.
uniform sampler2D source;
uniform vec2 stride;
in vec2 uv;
out vec4 color;

vec4 pair(float offset) {
    return texture(source, uv + stride * offset) + texture(source, uv - stride * offset);
}

void main() {
    color = texture(source, uv) * 0.227 + pair(1.385) * 0.3162 + pair(3.231) * 0.0703;
}
