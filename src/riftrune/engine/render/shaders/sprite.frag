uniform sampler2D source;

in vec2 uv;
flat in vec4 tint;
flat in float flash, greyness;
out vec4 color;

void main() {
    vec4 texel = textureLod(source, uv, 0.0);
    float grey = dot(texel.rgb, vec3(0.5, 0.4, 0.2));
    texel.rgb += (grey - texel.rgb) * greyness;
    color = texel * tint + vec4(vec3(flash * texel.a), 0.0);
}
