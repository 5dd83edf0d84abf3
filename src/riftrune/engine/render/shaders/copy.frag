// Nothing but a lookup, which software GL has a fast path for (see software.py).
uniform sampler2D source;
in vec2 uv;
out vec4 color;

void main() { color = texture(source, uv); }
