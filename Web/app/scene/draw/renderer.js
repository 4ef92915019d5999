// All the calls to WebGL.

import { coverColumns, groundColumns } from "../build/chunk.js";
import { vertexBytes } from "../mesh.js";
import { programs } from "./shaders.js";

/**
 * @typedef {{ vertices: WebGLVertexArrayObject | null, buffer: WebGLBuffer | null, count: number, cover?: WebGLTexture | null }} Shape
 * @typedef {{ shape: Shape, place?: number[], turn?: number[], opacity?: number }} Item
 *
 * @typedef {object} Picture
 * @property {import("../chase.js").Eye} eye
 * @property {{ night: number, time: number, town: number, skyline: number }} settings
 * @property {Shape | undefined} horizon
 * @property {import("../world.js").Square[]} squares
 * @property {boolean} isInTunnel
 * @property {Item[]} items What moves, in the order to draw it. It may be see-through.
 */

const upright = [1, 0, 0, 0, 1, 0, 0, 0, 1];

/**
 * A graphics driver may refuse a shader. The ride then goes on with the map, and the console has the cause.
 * @param {WebGL2RenderingContext} gl
 */
export function createRenderer(gl) {
  try {
    return new Renderer(gl);
  } catch (error) {
    return void console.error(error);
  }
}

export class Renderer {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.programs = { sky: link(gl, programs.sky), ground: link(gl, programs.ground), solid: link(gl, programs.solid) };
    /** @type {WebGLSync | null} */
    this.fence = null;
    const cells = Array.from({ length: (groundColumns - 1) ** 2 }, (_, cell) => cell + Math.floor(cell / (groundColumns - 1)));
    const corners = cells.flatMap((first) => [0, 1, groundColumns + 1, 0, groundColumns + 1, groundColumns].map((step) => first + step));
    this.groundCorners = { buffer: gl.createBuffer(), count: corners.length };
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.groundCorners.buffer);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint16Array(corners), gl.STATIC_DRAW);
    gl.enable(gl.CULL_FACE);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  }

  /**
   * Sends a mesh to the graphics card.
   * @param {ArrayBuffer} bytes
   * @param {ArrayBuffer} [cover] Makes it a square of ground.
   * @returns {Shape}
   */
  shape(bytes, cover) {
    const { gl } = this;
    const shape = { vertices: gl.createVertexArray(), buffer: gl.createBuffer(), count: bytes.byteLength / vertexBytes };
    gl.bindVertexArray(shape.vertices);
    gl.bindBuffer(gl.ARRAY_BUFFER, shape.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STATIC_DRAW);
    [[3, gl.FLOAT, 0], [4, gl.UNSIGNED_BYTE, 12], [2, gl.FLOAT, 16]].forEach(([size, type, start], index) => {
      gl.enableVertexAttribArray(index);
      gl.vertexAttribPointer(index, size, type, type !== gl.FLOAT, vertexBytes, start);
    });
    if (!cover) return shape;
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.groundCorners.buffer);
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, coverColumns, coverColumns, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(cover));
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE);
    return { ...shape, cover: texture };
  }

  /** @param {Shape[]} shapes */
  release(...shapes) {
    for (const { vertices, buffer, cover } of shapes) {
      this.gl.deleteVertexArray(vertices);
      this.gl.deleteBuffer(buffer);
      this.gl.deleteTexture(cover ?? null);
    }
  }

  /** Whether the graphics card is still working on the last picture. */
  get isBusy() {
    return this.fence !== null && this.gl.getSyncParameter(this.fence, this.gl.SYNC_STATUS) === this.gl.UNSIGNALED;
  }

  /**
   * The distance, the squares and a tunnel's inside are each drawn over the one before.
   * @param {Picture} picture
   */
  draw({ eye, settings, horizon, squares, isInTunnel, items }) {
    const { gl } = this;
    /** @type {(name: keyof programs, lens: number[]) => (item: Item) => void} */
    const use = (name, lens) => {
      const { program, slot } = this.programs[name];
      gl.useProgram(program);
      for (const [key, value] of Object.entries(settings)) gl.uniform1f(slot(key), value);
      gl.uniformMatrix4fv(slot("lens"), false, lens);
      return ({ shape, place = [0, 0, 0], turn = upright, opacity = 1 }) => {
        if (shape.count === 0) return;
        gl.uniform3f(slot("offset"), place[0] - eye.place[0], place[1] - eye.place[1], place[2] - eye.place[2]);
        gl.uniformMatrix3fv(slot("turn"), false, turn);
        gl.uniform1f(slot("opacity"), opacity);
        gl.bindVertexArray(shape.vertices);
        if (!shape.cover) return gl.drawArrays(gl.TRIANGLES, 0, shape.count);
        gl.bindTexture(gl.TEXTURE_2D, shape.cover);
        gl.drawElements(gl.TRIANGLES, this.groundCorners.count, gl.UNSIGNED_SHORT, 0);
      };
    };
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.BLEND);
    const [far, near] = [eye.lens(40, 16000), eye.lens(0.8, 3000)];
    use("sky", far)({ shape: { vertices: null, buffer: null, count: 3 }, turn: eye.rays });
    gl.enable(gl.DEPTH_TEST);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    if (horizon) use("solid", far)({ shape: horizon });
    gl.clear(gl.DEPTH_BUFFER_BIT);
    const drawGround = use("ground", near);
    for (const square of squares) drawGround({ shape: square.ground });
    const drawSolid = use("solid", near);
    for (const square of squares) drawSolid({ shape: square.solids });
    if (isInTunnel) {
      gl.clear(gl.DEPTH_BUFFER_BIT);
      for (const square of squares) drawSolid({ shape: square.tunnels });
    }
    gl.enable(gl.BLEND);
    items.forEach(drawSolid);
    gl.deleteSync(this.fence);
    this.fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
  }
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {string[]} sources
 */
function link(gl, sources) {
  const program = /** @type {WebGLProgram} */ (gl.createProgram());
  const logs = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((kind, index) => {
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(shader, sources[index]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return gl.getShaderInfoLog(shader);
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`A shader does not compile: ${logs.join("")}${gl.getProgramInfoLog(program)}`);
  const names = ["night", "time", "town", "skyline", "lens", "offset", "turn", "opacity"];
  const slots = new Map(names.map((name) => [name, gl.getUniformLocation(program, name)]));
  return { program, slot: (/** @type {string} */ name) => slots.get(name) ?? null };
}
