// The three programs: the sky, the ground, and all that stands on it.

import { materials, sun } from "../mesh.js";

const common = `#version 300 es
precision highp float;
uniform float night, time;
const vec3 sun = vec3(${sun.join()});
float luck(vec2 cell) {
  vec3 p = fract(cell.xyx * 0.1031);
  p += dot(p, p.yzx + 33.33);
  return fract((p.x + p.y) * p.z);
}
vec3 haze() { return mix(vec3(0.80, 0.91, 0.98), vec3(0.25, 0.22, 0.44), night); }
`;

const vertex = `${common}
layout(location = 0) in vec3 place;
layout(location = 1) in vec4 ink;
layout(location = 2) in vec2 surface;
uniform mat4 lens;
uniform mat3 turn;
uniform vec3 offset;
out vec3 fromEye;
out vec4 paint;
out vec2 uv;
void main() {
  fromEye = turn * place + offset;
  paint = ink;
  uv = surface;
  gl_Position = lens * vec4(fromEye, 1.0);
}`;

const lighting = `${common}
in vec3 fromEye;
in vec4 paint;
in vec2 uv;
out vec4 pixel;
vec3 facing() { return normalize(cross(dFdx(fromEye), dFdy(fromEye))); }
// Sunlight and skylight. At night there is the moon, and a glow around the rider.
vec3 light(vec3 normal, float sunlit, float away) {
  float direct = max(dot(normal, sun), 0.0) * sunlit;
  // Walls get light back from the street.
  vec3 day = mix(vec3(0.87, 0.85, 0.86), vec3(0.64, 0.69, 0.82), min(1.0, abs(normal.z) * 4.0)) + normal.x * 0.05 + vec3(0.50, 0.44, 0.24) * direct;
  day = min(day, vec3(1.05, 1.03, 1.0));
  vec3 dark = vec3(0.20, 0.23, 0.40) + vec3(0.13, 0.16, 0.20) * direct + vec3(0.62, 0.52, 0.32) / (1.0 + away * away * 0.006);
  return mix(day, dark, night);
}
vec3 hazed(vec3 colour, float away) { return mix(colour, haze(), away / (away + mix(6500.0, 3500.0, night))); }
// 1 where the value is below the edge, blurred over a pixel.
float below(float edge, float value) { return clamp((edge - value) / (fwidth(value) + 1e-5) + 0.5, 0.0, 1.0); }
`;

const solid = `${lighting}
uniform float opacity;
const vec3 shopFronts[4] = vec3[](vec3(0.2, 0.58, 0.54), vec3(0.85, 0.38, 0.33), vec3(0.25, 0.4, 0.66), vec3(0.42, 0.33, 0.3));
// Windows, from a surface measured in bays and floors. Bays from 200 on have glass from end to end.
vec4 windows(vec2 blur) {
  vec2 cell = floor(uv), within = abs(fract(uv) - vec2(0.5, 0.52));
  bool isShop = cell.y == 0.0;
  vec2 size = isShop ? vec2(0.38, 0.3) : uv.x > 199.5 ? vec2(0.47, 0.27) : vec2(0.19, 0.27);
  vec2 glass = clamp((size - within) / blur + 0.5, 0.0, 1.0), frame = clamp((size + 0.04 - within) / blur + 0.5, 0.0, 1.0);
  float far = smoothstep(0.3, 0.9, max(blur.x, blur.y)), chance = luck(cell + floor(paint.gb * 99.0));
  float isLit = mix(step(isShop ? 0.2 : 0.52, chance), 0.5, far);
  vec3 byDay = mix(vec3(0.27, 0.42, 0.58), vec3(0.55, 0.75, 0.88), chance * 0.5 + fract(uv.y) * 0.5);
  vec3 pane = mix(byDay, mix(vec3(0.09, 0.11, 0.22), vec3(1.0, 0.76 + chance * 0.14, 0.46), isLit), night);
  vec3 colour = mix(vec3(mix(0.97, 0.3, night)), pane, mix(glass.x * glass.y, 1.0, far));
  return vec4(colour, mix(frame.x * frame.y, size.x * size.y * 4.0, far) * step(0.0, uv.y));
}
void main() {
  int material = int(paint.a * 255.0 + 0.5);
  float away = length(fromEye), alpha = opacity;
  vec3 normal = facing(), colour = paint.rgb * light(normal, 1.0, away);
  vec2 blur = fwidth(uv) + 1e-5;
  if (material == ${materials.facade}) {
    vec4 glass = windows(blur);
    float shop = luck(vec2(floor(uv.x / 3.0), paint.g * 99.0));
    vec3 front = mix(paint.rgb, shopFronts[int(shop * 6.66) % 4], step(shop, 0.6) * step(0.0, uv.y)) * 0.86;
    colour = mix(uv.y < 1.0 ? front * light(normal, 1.0, away) : colour, glass.rgb, glass.a);
  } else if (material == ${materials.lamp}) {
    colour = mix(colour, paint.rgb, 0.5 + night * 0.5);
  } else if (material == ${materials.cloud}) {
    colour = mix(vec3(0.95, 0.97, 1.0), vec3(0.22, 0.23, 0.42), night) + dot(normal, sun) * 0.06;
    away *= 0.4;
  } else if (material != ${materials.plain}) {
    colour = paint.rgb;
    if (material == ${materials.guide}) {
      float chevron = abs(fract((uv.y + abs(uv.x) * -0.6) / 4.0 + time * 0.4) - 0.5);
      colour = mix(colour, vec3(1.0), clamp((0.08 - chevron) * 4.0 / blur.y + 0.5, 0.0, 1.0) * 0.85 * (1.0 - smoothstep(0.3, 1.5, blur.y)));
      alpha = 0.88 * smoothstep(7.5, 11.0, away);
    }
    if (material == ${materials.shadow}) alpha *= 0.5 * (1.0 - smoothstep(0.45, 1.0, length(uv)));
    if (material == ${materials.beam}) alpha *= uv.y;
  }
  pixel = vec4(hazed(colour, away), alpha);
}`;

const ground = `${lighting}
uniform sampler2D cover;
uniform float town;
void main() {
  vec4 here = texture(cover, uv);
  float away = length(fromEye), kerb = here.r * 6.0 - 2.5, close = 1.0 - smoothstep(8.0, 45.0, away);
  vec2 metres = uv * 257.0;
  float road = below(0.0, kerb), verge = below(mix(0.7, 1.9, town), kerb), paved = below(0.5, 1.0 - here.g), water = below(0.5, 1.0 - here.b) * (1.0 - verge);
  vec2 slab = abs(fract(metres * 0.75) - 0.5);
  vec3 stone = vec3(0.89, 0.85, 0.78) - (step(0.47, max(slab.x, slab.y)) * 0.05 + luck(floor(metres * 0.75)) * 0.025) * close;
  vec3 facet = facing();
  vec3 open = mix(paint.rgb, vec3(0.62, 0.61, 0.64) + facet.x * 0.12, step(facet.z, 0.72) * (1.0 - step(0.9, paint.b)));
  vec3 colour = mix(open * (1.0 + (luck(floor(metres * 3.0)) - 0.5) * 0.05 * close), stone, paved);
  float ripple = sin(metres.x * 0.49 + sin(metres.y * 0.294 + time) * 2.0 + time * 1.3) * sin(metres.y * 0.785 - time);
  vec3 sea = vec3(0.18, 0.66, 0.87) + smoothstep(0.75, 0.95, ripple) * 14.0 / (away + 70.0) + (1.0 - here.b) * 1.2;
  water *= step(0.9, facet.z);
  colour = mix(colour, sea, water);
  colour = mix(colour, mix(vec3(0.76, 0.72, 0.60), stone, town), verge);
  colour = mix(colour, vec3(0.80, 0.79, 0.78), below(0.28, kerb) * town);
  vec3 asphalt = vec3(0.40, 0.43, 0.50) + (luck(floor(metres * 9.0)) - 0.5) * 0.035 * close;
  float line = below(-0.3, kerb) - below(-0.48, kerb);
  colour = mix(colour, mix(asphalt, vec3(0.95), line * (1.0 - town)), road);
  vec3 normal = normalize(mix(facet, vec3(0.0, 0.0, 1.0), max(max(verge, water), paved * 0.6)));
  vec3 lit = light(normal, 1.0 - smoothstep(0.25, 0.75, here.a), away) + vec3(1.0, 0.76, 0.36) * paint.a * night;
  pixel = vec4(hazed(colour * lit, away), 1.0);
}`;

const skyVertex = `${common}
uniform mat3 turn;
out vec3 ray;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  ray = turn * vec3(corner, 1.0);
  gl_Position = vec4(corner, 0.0, 1.0);
}`;

const sky = `${common}
uniform float skyline;
in vec3 ray;
out vec4 pixel;
float peaks(float turns) { return abs(fract(turns) - 0.5) * 2.0 * (0.4 + luck(vec2(floor(turns + 0.5), 3.0))); }
void main() {
  vec3 way = normalize(ray);
  float around = atan(way.x, way.y) / 6.2832, toSun = max(dot(way, normalize(vec3(sun.xy, 0.3))), 0.0);
  vec3 colour = mix(haze(), mix(vec3(0.20, 0.55, 0.95), vec3(0.03, 0.05, 0.17), night), sqrt(smoothstep(0.0, 0.6, way.z)));
  colour += vec3(1.0, 0.95, 0.8) * (pow(toSun, 60.0) * 0.22 + smoothstep(0.9993, 0.9994, toSun));
  vec2 stars = vec2(around * 440.0, way.z * 70.0);
  colour += night * step(0.95, luck(floor(stars))) * (1.0 - smoothstep(0.03, 0.13, length(fract(stars) - 0.5))) * smoothstep(0.05, 0.3, way.z);
  float crest = skyline * (0.012 + peaks(around * 9.0) * 0.045 + peaks(around * 31.0) * 0.012);
  pixel = vec4(way.z < crest ? haze() * mix(vec3(1.0), vec3(0.78, 0.85, 0.88), skyline) : colour, 1.0);
}`;

/** Each program's vertex and fragment shader. */
export const programs = { sky: [skyVertex, sky], ground: [vertex, ground], solid: [vertex, solid] };
