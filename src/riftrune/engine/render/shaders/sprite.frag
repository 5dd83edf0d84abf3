uniform sampler2D source;

in vec2 uv;
flat in vec4 tint;
flat in float flash;
out vec4 color;

void main() {
    vec4 texel = textureLod(source, uv, 0.0);
    color = texel * tint + vec4(vec3(flash * texel.a), 0.0);
}
