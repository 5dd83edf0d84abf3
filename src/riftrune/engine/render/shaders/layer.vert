uniform vec4 view, bounds;
uniform vec3 side;
uniform float seconds;
out vec2 uv;
out float phase; // of the pulse

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 world = bounds.xy + bounds.zw * corner;
    vec2 clip = world * view.xy + view.zw;
    gl_Position = vec4(clip, 0.0, 1.0);
    gl_ClipDistance[0] = dot(side, vec3(clip, 1.0));
    uv = vec2(corner.x, 1.0 - corner.y);
    phase = dot(world, vec2(0.0009, 0.0006)) - fract(seconds / 4.0);
}
