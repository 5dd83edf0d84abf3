// Shows one cell of a baked sheet (see sprites.py).
uniform vec4 view;
uniform vec3 side;
uniform vec2 extent; // of the sheet

in vec4 in_place, in_cell, in_pose, in_tint;

out vec2 uv;
flat out vec4 tint;
flat out float flash, greyness;

void main() {
    vec2 within = in_cell.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 p = (within - in_pose.xy) * in_place.zw;
    vec2 turn = vec2(cos(in_pose.z), sin(in_pose.z));
    vec2 clip = (in_place.xy + turn * p.x + vec2(-turn.y, turn.x) * p.y) * view.xy + view.zw;
    gl_Position = vec4(clip, 0.0, 1.0);
    gl_ClipDistance[0] = dot(side, vec3(clip, 1.0));
    uv = (in_cell.xy + within) / extent;
    uv.y = 1.0 - uv.y;
    tint = in_tint, flash = max(in_pose.w, 0.0), greyness = max(-in_pose.w, 0.0);
}
