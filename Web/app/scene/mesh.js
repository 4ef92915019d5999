// Collects coloured triangles. Places are metres east, north and up, and faces wind anticlockwise.

/** @typedef {number[]} Place Its x, y and z. */

/** How a surface is shaded. The shaders know these numbers. */
export const materials = { plain: 0, facade: 1, lamp: 2, unlit: 3, cloud: 4, guide: 5, shadow: 6, beam: 7 };

/** A vertex is its place, its colour with the material, and two coordinates on the surface. */
export const vertexBytes = 24;

/**
 * @param {number} colour As 0xRRGGBB.
 * @param {number} fourth A byte that goes with it.
 */
export const packed = (colour, fourth) => ((fourth << 24) | ((colour & 255) << 16) | (colour & 0xff00) | (colour >> 16)) >>> 0;

export class Mesh {
  constructor() {
    this.floats = new Float32Array(6 * 256);
    this.words = new Uint32Array(this.floats.buffer);
    this.count = 0;
    this.ink = 0;
    this.frame = { x: 0, y: 0, z: 0, sin: 0, cos: 1, scale: 1 };
  }

  /**
   * Sets the look of what is added next.
   * @param {number} colour As 0xRRGGBB.
   */
  paint(colour, material = materials.plain) {
    this.ink = packed(colour, material);
    return this;
  }

  /**
   * Adds a model whose own x is to its right and y ahead.
   * @param {Place} place
   * @param {number} heading Clockwise from north.
   * @param {number} scale
   * @param {() => void} add
   */
  at([x, y, z], heading, scale, add) {
    const before = this.frame;
    this.frame = { x, y, z, sin: Math.sin(heading) * scale, cos: Math.cos(heading) * scale, scale };
    add();
    this.frame = before;
  }

  /** @param {Place} place It may have the two surface coordinates after its z. */
  vertex(place) {
    const start = this.count * 6;
    if (start === this.floats.length) {
      const floats = new Float32Array(start * 2);
      const words = new Uint32Array(floats.buffer);
      words.set(this.words);
      Object.assign(this, { floats, words });
    }
    const { floats, frame } = this;
    floats[start] = frame.x + place[0] * frame.cos + place[1] * frame.sin;
    floats[start + 1] = frame.y - place[0] * frame.sin + place[1] * frame.cos;
    floats[start + 2] = frame.z + place[2] * frame.scale;
    this.words[start + 3] = this.ink;
    floats[start + 4] = place[3] ?? 0;
    floats[start + 5] = place[4] ?? 0;
    this.count += 1;
  }

  /**
   * A convex face.
   * @param {Place[]} corners
   */
  face(...corners) {
    for (let index = 2; index < corners.length; index += 1) {
      this.vertex(corners[0]);
      this.vertex(corners[index - 1]);
      this.vertex(corners[index]);
    }
    return this;
  }

  /**
   * A face that is seen from both sides.
   * @param {Place[]} corners
   */
  sheet(...corners) {
    return this.face(...corners).face(...corners.reverse());
  }

  /**
   * The sides between two rings of as many corners.
   * @param {Place[]} low
   * @param {Place[]} high
   */
  sides(low, high) {
    low.forEach((corner, index) => {
      const next = (index + 1) % low.length;
      this.face(corner, low[next], high[next], high[index]);
    });
    return this;
  }

  /**
   * @param {Place} foot The middle of its underside.
   * @param {number[]} size
   * @param {number[]} top The top's width and depth, as parts of the underside's.
   */
  box([x, y, z], [width, depth, height], [across, along] = [1, 1]) {
    /** @type {(w: number, d: number, level: number) => Place[]} */
    const ring = (w, d, level) => [[x - w, y - d, level], [x + w, y - d, level], [x + w, y + d, level], [x - w, y + d, level]];
    const [low, high] = [ring(width / 2, depth / 2, z), ring((width / 2) * across, (depth / 2) * along, z + height)];
    return this.sides(low, high).face(...high).face(...low.reverse());
  }

  /**
   * @param {Place} foot
   * @param {number} radius
   * @param {number} height
   */
  cone(foot, radius, height, count = 5) {
    const ring = circle(foot, radius, count);
    ring.forEach((corner, index) => this.face(corner, ring[(index + 1) % count], [foot[0], foot[1], foot[2] + height]));
    return this.face(...ring.reverse());
  }

  /**
   * A ball of a few faces.
   * @param {Place} centre
   * @param {number[]} radii
   */
  ball([x, y, z], [across, along, up], count = 5) {
    /** @type {(level: number, turn: number) => Place[]} */
    const ring = (level, turn) => circle([0, 0, z + level * up], 0.9, count, turn).map((p) => [x + p[0] * across, y + p[1] * along, p[2]]);
    const [low, high] = [ring(-0.45, 0), ring(0.45, 0.5)];
    for (let index = 0; index < count; index += 1) {
      const next = (index + 1) % count;
      this.face([x, y, z - up], low[next], low[index]).face(low[index], low[next], high[index]);
      this.face(low[next], high[next], high[index]).face(high[index], high[next], [x, y, z + up]);
    }
    return this;
  }

  /**
   * A tube with open ends.
   * @param {Place} from
   * @param {Place} to
   * @param {number} radius
   */
  rod(from, to, radius, endRadius = radius, count = 5) {
    const axis = unit(to.map((value, index) => value - from[index]));
    const first = unit(cross(Math.abs(axis[0]) > 0.9 ? [0, 1, 0] : [1, 0, 0], axis));
    const second = cross(axis, first);
    /** @type {(centre: Place, size: number) => Place[]} */
    const ring = (centre, size) => circle([0, 0, 0], size, count).map(([a, b]) => centre.map((value, index) => value + first[index] * a + second[index] * b));
    return this.sides(ring(from, radius), ring(to, endRadius));
  }

  /** The vertices, as the shaders read them. */
  bytes() {
    return this.floats.buffer.slice(0, this.count * vertexBytes);
  }
}

/**
 * The corners of a level ring.
 * @param {Place} centre
 * @param {number} radius
 * @param {number} count
 * @param {number} turn In corners.
 * @returns {Place[]}
 */
export function circle([x, y, z], radius, count, turn = 0) {
  const corners = [];
  for (let index = 0; index < count; index += 1) {
    const angle = ((index + turn) * 2 * Math.PI) / count;
    corners.push([x + Math.cos(angle) * radius, y + Math.sin(angle) * radius, z]);
  }
  return corners;
}

/** @type {(a: Place, b: Place) => Place} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @param {Place} vector */
export function unit([x, y, z]) {
  const length = Math.hypot(x, y, z) || 1;
  return [x / length, y / length, z / length];
}

/** Toward the sun, or the moon. */
export const sun = unit([-0.5, -0.42, 0.76]);
