// Colours a pixel by its distance to the shape's edge. Software GL runs every branch for every
// pixel, so the kinds share their arithmetic, and those after LAST_KIND are compiled away.
// So is the costly lookup in the atlas, unless a cloud or a glyph makes the batch TEXTURED.
#define IS(wanted) (wanted <= LAST_KIND && kind == wanted)

uniform sampler2D atlas;
uniform float pixel;

in vec4 at;
flat in vec4 sizes, fill, rim, style;
out vec4 color;

float saturate(float value) { return clamp(value, 0.0, 1.0); }

// The share of this pixel that lies on the negative side of a distance.
float inside(float d) { return saturate(0.5 - d * (1.0 / pixel)); }

// atan(q.y, q.x) for q.y >= 0, to within 0.0001, at a fraction of its cost.
float angle_of(vec2 q) {
    float t = (q.y - abs(q.x)) / (q.y + abs(q.x) + 1e-6), u = t * t;
    float angle = 0.785398 + t * (0.999215 + u * (-0.321182 + u * (0.146277 - u * 0.038993)));
    return q.x < 0.0 ? 3.141593 - angle : angle;
}

// Cosine and sine, for angles up to a quarter turn.
vec2 heading(float a) {
    float u = a * a;
    return vec2(1.0 + u * (-0.499935 + u * (0.041507 - u * 0.001276)),
                a * (1.0 + u * (-0.166079 + u * 0.007634)));
}

// The squared distance to a segment, and which side of it q is on.
vec2 segment(vec2 q, vec2 from, vec2 to) {
    vec2 edge = to - from, offset = q - from;
    vec2 gap = offset - edge * saturate(dot(offset, edge) / (dot(edge, edge) + 1e-9));
    return vec2(dot(gap, gap), offset.x * edge.y - offset.y * edge.x);
}

void main() {
    float kind = style.x, half_rim = style.y, dash = style.w;
    vec2 p = at.xy, q = vec2(p.x, abs(p.y));
    float texel = TEXTURED == 1 ? textureLod(atlas, at.zw, 0.0).r : 1.0;
    float r2 = dot(p, p), r = sqrt(r2), theta = angle_of(q);

    // Stars, kites and pies: the edge that ends at sizes.zw.
    float folded = abs(fract(theta / max(sizes.y, 1e-6) + 0.5) - 0.5) * sizes.y;
    vec2 in_sector = IS(STAR) ? r * heading(folded) : q;
    vec2 edge = segment(in_sector, vec2(IS(PIE) ? 0.0 : sizes.x, 0.0), sizes.zw);
    vec2 back = segment(q, sizes.zw, vec2(sizes.y, 0.0));
    bool in_sweep = q.x * sizes.w - q.y * sizes.z >= -1e-3;
    float along = saturate(p.x / (sizes.x + 1e-6));

    // Each kind yields d = sign * sqrt(squared) - inset.
    vec2 beyond = abs(p) - sizes.xy + sizes.z;
    vec2 gap = max(beyond, 0.0);
    float inset = IS(BOX) ? sizes.z - min(max(beyond.x, beyond.y), 0.0) : 0.0;
    if (IS(LINE)) gap = vec2(p.x - along * sizes.x, p.y), inset = mix(sizes.y, sizes.z, along);
    if (IS(ARC) || IS(PIE)) gap = in_sweep ? vec2(r - sizes.x, 0.0) : q - sizes.zw, inset = sizes.y;
    float squared = dot(gap, gap);
    if (IS(KITE)) squared = back.x;
    if (IS(KITE) || IS(PIE)) squared = min(squared, edge.x);
    if (IS(STAR)) squared = edge.x;
    bool within = IS(PIE) && in_sweep && r < sizes.x
               || edge.y < 0.0 && (IS(STAR) || IS(KITE) && back.y < 0.0);
    float d = sqrt(squared) * (within ? -1.0 : 1.0) - inset;
    if (IS(GLYPH)) d = (texel - 0.5) * sizes.x;

    // Strokes and boxes thinner than a pixel grow fainter rather than wider.
    bool stroke = IS(LINE) || IS(ARC);
    float half_thickness = stroke ? inset : IS(BOX) ? min(sizes.x, sizes.y) : 1e6;
    float body = inside(d) - inside(d + 2.0 * half_thickness);
    float travelled = IS(ARC) ? theta * sizes.x : p.x - sizes.w - 0.3 * dash;
    float past_dash = (abs(fract(travelled / max(dash, 1e-6) + 0.5) - 0.5) - 0.3) * dash;
    if (stroke && dash > 0.0) body *= inside(past_dash), d = max(d, past_dash);

    float soft = saturate(1.0 - r2);
    soft *= soft * (IS(CLOUD) ? texel : 1.0 / (1.0 + 6.0 * r2));
    if (kind <= CLOUD) body = soft;

    float from_rim = IS(GLYPH) ? d - half_rim : d;
    float band = inside(from_rim - half_rim) - inside(from_rim + half_rim);
    float near = saturate(1.0 - max(abs(from_rim) - half_rim, 0.0) * style.z);
    near *= near;
    float halo = style.z > 0.0 ? near * (0.27 + 0.28 * near * near) : 0.0;

    // How much there is of the fill and of the rim: as paint (x), and with the halo's light (y).
    bool rimmed = half_rim > 0.0;
    float rim_halo = rimmed ? halo * (1.0 - band) * (1.0 - 0.7 * body * fill.a) : 0.0;
    vec2 of_rim = vec2(band, band + rim_halo);
    if (!IS(GLYPH)) body *= 1.0 - rim.a * band;
    vec2 of_fill = vec2(body, body + (rimmed ? 0.0 : halo * (1.0 - body)));
    if (IS(LINE)) of_rim = of_fill * along, of_fill -= of_rim;
    color = LAST_KIND <= CLOUD ? fill * soft : fill * of_fill.yyyx + rim * of_rim.yyyx;
}
