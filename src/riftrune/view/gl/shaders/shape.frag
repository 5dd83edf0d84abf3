// Colours a pixel by its distance to the shape's edge. Software GL runs every branch for
// every pixel, so the kinds share as much arithmetic as they can.
uniform sampler2D atlas;
uniform float pixel;

in vec4 at;
flat in vec4 sizes, fill, rim, style;
out vec4 color;

float saturate(float value) { return clamp(value, 0.0, 1.0); }

// The share of this pixel that lies on the negative side of a distance.
float inside(float d) { return saturate(0.5 - d * (1.0 / pixel)); }

// The squared distance to a segment, and which side of it q is on.
vec2 segment(vec2 q, vec2 from, vec2 to) {
    vec2 edge = to - from, offset = q - from;
    vec2 gap = offset - edge * saturate(dot(offset, edge) / (dot(edge, edge) + 1e-9));
    return vec2(dot(gap, gap), offset.x * edge.y - offset.y * edge.x);
}

void main() {
    float kind = style.x, half_rim = style.y, dash = style.w;
    vec2 p = at.xy, q = vec2(p.x, abs(p.y));
    float texel = textureLod(atlas, at.zw, 0.0).r;
    float r = length(p), theta = atan(q.y, q.x + 1e-6);

    // Stars, kites and pies: the edge that ends at sizes.zw.
    float folded = (fract(theta / max(sizes.y, 1e-6) + 0.5) - 0.5) * sizes.y;
    vec2 in_sector = kind == STAR ? r * vec2(cos(folded), abs(sin(folded))) : q;
    vec2 edge = segment(in_sector, vec2(kind == PIE ? 0.0 : sizes.x, 0.0), sizes.zw);
    vec2 back = segment(q, sizes.zw, vec2(sizes.y, 0.0));
    bool in_sweep = q.x * sizes.w - q.y * sizes.z >= -1e-3;

    float along = saturate(p.x / (sizes.x + 1e-6));
    vec2 beyond = abs(p) - sizes.xy + sizes.z;

    // Each kind yields d = sign * sqrt(squared) - inset.
    float squared = edge.x, inset = 0.0;
    bool within = false;
    vec2 gap = vec2(0.0);
    if (kind == BOX) {
        gap = max(beyond, 0.0);
        inset = sizes.z - min(max(beyond.x, beyond.y), 0.0);
    } else if (kind == LINE) {
        gap = vec2(p.x - along * sizes.x, p.y);
        inset = mix(sizes.y, sizes.z, along);
    } else if (kind == ARC) {
        gap = in_sweep ? vec2(r - sizes.x, 0.0) : q - sizes.zw;
        inset = sizes.y;
    } else if (kind == PIE) {
        squared = in_sweep ? min(squared, (r - sizes.x) * (r - sizes.x)) : squared;
        within = in_sweep && r < sizes.x;
    } else if (kind == STAR) {
        within = edge.y < 0.0;
    } else {
        squared = min(squared, back.x);
        within = edge.y < 0.0 && back.y < 0.0;
    }
    float d = sqrt(kind <= ARC ? dot(gap, gap) : squared) * (within ? -1.0 : 1.0) - inset;
    if (kind == GLYPH) d = (texel - 0.5) * sizes.x;

    // Strokes thinner than a pixel grow fainter rather than wider.
    bool stroke = kind == LINE || kind == ARC;
    float body = inside(d) - (stroke ? inside(d + 2.0 * inset) : 0.0);
    float travelled = kind == LINE ? p.x - sizes.w - 0.3 * dash : theta * sizes.x;
    float past_dash = (abs(fract(travelled / max(dash, 1e-6) + 0.5) - 0.5) - 0.3) * dash;
    if (dash > 0.0) {
        body *= inside(past_dash);
        d = max(d, past_dash);
    }
    if (kind >= GLOW) {
        float soft = saturate(1.0 - r * r);
        body = soft * soft * (kind == CLOUD ? texel : 1.0 / (1.0 + 6.0 * r * r));
    }

    vec4 paint = kind == LINE ? mix(fill, rim, along) : fill;
    float from_rim = kind == GLYPH ? d - half_rim : d;
    float band = inside(from_rim - half_rim) - inside(from_rim + half_rim);
    color = paint * body;
    color = rim * band + color * (kind == GLYPH ? 1.0 : 1.0 - rim.a * band);

    bool rimmed = half_rim > 0.0;
    float near = saturate(1.0 - max(abs(from_rim) - half_rim, 0.0) * style.z);
    near *= near;
    float halo = style.z > 0.0 ? near * (0.27 + 0.28 * near * near) : 0.0;
    halo *= rimmed ? (1.0 - band) * (1.0 - 0.7 * body * fill.a) : 1.0 - body;
    color.rgb += (rimmed ? rim.rgb : paint.rgb) * halo;
}
