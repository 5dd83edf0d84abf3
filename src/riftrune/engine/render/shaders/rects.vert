// Shows those parts of a texture that lie within the given rectangles.
uniform float depth; // 0 unless it is set
in vec4 in_rect; // in shares of the picture, y down
out vec2 uv;

void main() {
    uv = in_rect.xy + in_rect.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    uv.y = 1.0 - uv.y;
    gl_Position = vec4(uv * 2.0 - 1.0, depth, 1.0);
}
