uniform vec4 view, bounds;
uniform vec3 side;
uniform float seconds;
out vec3 at; // position in the texture, and the phase of the pulse

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 world = bounds.xy + bounds.zw * corner;
    vec2 clip = world * view.xy + view.zw;
    gl_Position = vec4(clip, 0.0, 1.0);
    gl_ClipDistance[0] = dot(side, vec3(clip, 1.0));
    at = vec3(corner.x, 1.0 - corner.y, dot(world, vec2(0.0009, 0.0006)) - fract(seconds / 4.0));
}
