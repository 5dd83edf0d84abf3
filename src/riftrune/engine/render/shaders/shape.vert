// Spans a tight quad around one record (see instances.py) in the shape's own coordinates.
uniform vec4 view;   // scale and offset to clip space
uniform vec3 side;   // the half-plane to keep, in clip space
uniform float pixel; // the size of a screen pixel
uniform bool snap_text;
uniform float depth;

in vec4 in_place, in_sizes, in_fill, in_rim, in_style;

out vec4 at; // position within the shape, and in the atlas
flat out vec4 sizes, fill, rim;
flat out vec4 style; // kind, half the rim's width, 1 / glow, dash

const float PI = 3.14159265;

vec2 heading(float angle) { return vec2(cos(angle), sin(angle)); }

// One trapezoid of the band around an arc.
vec2 arc_part(vec2 corner, float part, float radius, float reach, float half_sweep) {
    float span = reach < radius ? min(half_sweep + asin(reach / radius), PI) : PI;
    float outer = (radius + reach) / cos(span / ARC_PARTS);
    float angle = span * (2.0 * (part - 1.0 + corner.x) / ARC_PARTS - 1.0);
    return heading(angle) * (corner.y > 0.5 ? outer : max(radius - reach, 0.0));
}

// One side of the frame around a box.
vec2 box_part(vec2 corner, float part, vec3 box, float reach) {
    int turn = int(part + corner.x) & 3;
    vec2 signs = vec2(turn < 2 ? 1.0 : -1.0, turn == 1 || turn == 2 ? 1.0 : -1.0);
    return signs * (corner.y > 0.5 ? box.xy + reach : max(box.xy - reach - 0.3 * box.z, 0.0));
}

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 origin = in_place.xy;
    float kind = in_place.w, glow = in_style.y, part = in_style.z;
    float half_rim = in_rim == vec4(0.0) ? 0.0 : in_style.x / 2.0;
    float reach = half_rim + glow + 0.6 * pixel;
    vec4 s = in_sizes;
    vec2 p, local, texel = vec2(0.0);

    if (kind == GLYPH) {
        float scale = s.x / EM;
        half_rim = min(half_rim, SPREAD * scale * 0.4);
        glow = min(glow, (SPREAD - 0.5) * scale - 2.0 * half_rim);
        float trim = max(SPREAD - 1.0 - (2.0 * half_rim + glow + 0.6 * pixel) / scale, 0.5);
        vec2 in_cell = mix(vec2(trim), CELL - trim, corner);
        float row = floor((part + 0.5) / COLUMNS);
        texel = vec2(part - row * COLUMNS, row) * CELL + vec2(0.0, NOISE_SIZE) + in_cell;
        local = p = (in_cell - ORIGIN) * scale + vec2(in_style.w * s.y, 0.0);
        if (snap_text) origin.y = floor(origin.y / pixel + 0.5) * pixel;
        s.x = 2.0 * SPREAD * scale;
    } else if (kind <= CLOUD) {
        local = corner * 2.0 - 1.0;
        p = local * s.xy;
        texel = NOISE_SIZE * (0.5 + 0.17 * local + 0.3 * sin(s.z * vec2(0.13, 0.17) + vec2(0, 1)));
    } else if (kind == FACET) {
        // Shaded as the inside of a very thick line.
        int tip = min(gl_VertexID, 2);
        p = tip == 0 ? vec2(0.0) : tip == 1 ? s.xy : s.zw;
        local = vec2(in_style[tip], 0.0);
        kind = LINE, s = vec4(1.0, 1e3, 1e3, 0.0), half_rim = glow = 0.0;
    } else {
        vec2 low = -s.xx, high = s.xx;
        if (kind == BOX) {
            s.xy = max(s.xy, 0.0);
            s.z = min(s.z, min(s.x, s.y));
            low = -s.xy, high = s.xy;
        } else if (kind == LINE) {
            reach += max(s.y, s.z);
            low = vec2(0.0), high = vec2(s.x, 0.0);
        } else if (kind == KITE) {
            low = vec2(min(-s.y, 0.0), -s.z), high = vec2(s.x, s.z);
            s = vec4(s.x, -s.y, 0.0, s.z);
        } else if (kind == STAR) {
            float half_sector = PI / s.z;
            float inner = s.y < 0.0 ? s.x * cos(half_sector) : s.y;
            s = vec4(s.x, 2.0 * half_sector, inner * heading(half_sector));
        } else {
            vec2 end = s.x * (s.z < PI - 1e-4 ? heading(s.z) : vec2(-1.0, 0.0));
            high.y = s.z < PI / 2.0 ? end.y : s.x;
            low = vec2(kind == PIE ? min(end.x, 0.0) : end.x, -high.y);
            reach += s.y;
            s.zw = end;
        }
        p = mix(low - reach, high + reach, corner);
        if (part > 0.0 && kind == BOX) p = box_part(corner, part, s.xyz, reach);
        if (part > 0.0 && kind == ARC) p = arc_part(corner, part, s.x, reach, in_sizes.z);
        local = p;
    }

    vec2 turn = heading(in_place.z);
    vec2 clip = (origin + turn * p.x + vec2(-turn.y, turn.x) * p.y) * view.xy + view.zw;
    gl_Position = vec4(clip, depth, 1.0);
    gl_ClipDistance[0] = dot(side, vec3(clip, 1.0));
    at = vec4(local, texel / ATLAS);
    sizes = s, fill = in_fill, rim = in_rim;
    style = vec4(kind, half_rim, glow > 0.0 ? 1.0 / glow : 0.0, kind == GLYPH ? 0.0 : in_style.w);
}
