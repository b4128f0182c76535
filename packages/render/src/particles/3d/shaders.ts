// Vertex shaders. The material gives the fragment shader, which reads `v_uv` and `v_color`.

export const PARTICLE_SHADER = /* glsl */ `
attribute vec3 a_centre, a_size, a_rotation, a_motion;
attribute vec4 a_tint;
attribute float a_frame;
uniform mat4 u_world;
uniform mat3 u_alignment;
uniform vec3 u_scale;
uniform vec2 u_tiles, u_stretch;
uniform int u_mode;
uniform vec4 mainTiling_Offset;
varying vec2 v_uv;
varying vec4 v_color;

vec2 turned(vec2 point, float angle) {
  return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * point;
}

void main() {
  vec3 centre = (u_world * vec4(a_centre, 1.)).xyz;
  vec3 size = a_size * u_scale;
  vec3 corner = position * size;
  corner.yz = turned(corner.yz, a_rotation.x);
  corner.xy = turned(corner.xy, a_rotation.z);
  corner.zx = turned(corner.zx, a_rotation.y);
  mat3 camera = transpose(mat3(viewMatrix));
  vec3 offset;
  if (u_mode == 0) {
    offset = camera * corner;
  } else if (u_mode == 1) {
    vec3 velocity = mat3(u_world) * a_motion;
    vec3 along = length(velocity) > 1e-6 ? normalize(velocity) : camera[1];
    vec3 across = cross(isOrthographic ? -camera[2] : centre - cameraPosition, along);
    across *= size.x / max(length(across), 1e-6);
    offset = across * position.y - (velocity * u_stretch.x + along * u_stretch.y * size.y) * position.x;
  } else if (u_mode == 2) {
    offset = vec3(corner.x, corner.z, -corner.y);
  } else if (u_mode == 3) {
    offset = camera[0] * corner.x + vec3(0., corner.y, 0.);
  } else {
    offset = u_alignment * corner;
  }
  gl_Position = projectionMatrix * viewMatrix * vec4(centre + offset, 1.);
  float frame = floor(a_frame * u_tiles.x * u_tiles.y + 1e-4);
  float row = floor((frame + .5) / u_tiles.x);
  v_uv = (uv + vec2(frame - row * u_tiles.x, row)) / u_tiles * mainTiling_Offset.xy + mainTiling_Offset.zw;
  v_color = a_tint;
}`;

export const TRAIL_SHADER = /* glsl */ `
attribute vec4 a_along, a_tint;
uniform mat4 u_world;
uniform vec4 mainTiling_Offset;
varying vec2 v_uv;
varying vec4 v_color;

void main() {
  vec3 centre = (u_world * vec4(position, 1.)).xyz;
  vec3 view = isOrthographic ? -transpose(mat3(viewMatrix))[2] : centre - cameraPosition;
  vec3 across = cross(view, mat3(u_world) * a_along.xyz);
  across *= a_along.w * (uv.y - .5) / max(length(across), 1e-9);
  gl_Position = projectionMatrix * viewMatrix * vec4(centre + across, 1.);
  v_uv = uv * mainTiling_Offset.xy + mainTiling_Offset.zw;
  v_color = a_tint;
}`;
