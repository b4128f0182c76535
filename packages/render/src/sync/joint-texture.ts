import { Change, ChangeQueue } from '@copra/core/internal';
import type { Mesh } from '@copra/core';
import type { AABB, Watch } from '@copra/core/internal';
import { DataTexture, FloatType, RGBAFormat } from 'three';
import type { WebGLRenderer } from 'three';
import { frameStats } from '../frame-stats';
import type { Skin } from '../skinning/skin';
import { MeshChange } from './mesh-change';
import { handleOf } from './three-textures';

const JOINTS_PER_ROW = 256;
/** The numbers of one joint, which fill three texels. */
const STRIDE = 12;
const ROW_LENGTH = JOINTS_PER_ROW * STRIDE;

/**
 * A skinned mesh is an instance whose matrix holds, in its unused last row, where its joints start
 * and whether its draw call is mirrored. `skinMatrix` gives the matrix that takes its place.
 */
export const SKIN_SHADER = `
uniform highp sampler2D jointTexture;
in vec4 a_joints;
in vec4 a_weights;
mat3x4 jointRows(float joint) {
  int index = int(instanceMatrix[0][3] + joint);
  ivec2 at = ivec2(index % ${JOINTS_PER_ROW} * 3, index / ${JOINTS_PER_ROW});
  return mat3x4(texelFetch(jointTexture, at, 0), texelFetch(jointTexture, at + ivec2(1, 0), 0), texelFetch(jointTexture, at + ivec2(2, 0), 0));
}
mat4 skinMatrix() {
  mat3x4 rows = jointRows(a_joints.x) * a_weights.x + jointRows(a_joints.y) * a_weights.y + jointRows(a_joints.z) * a_weights.z + jointRows(a_joints.w) * a_weights.w;
  return transpose(mat4(rows[0] * instanceMatrix[1][3], rows[1], rows[2], vec4(0.0, 0.0, 0.0, 1.0)));
}
`;

/** The place of one skin's joints in the texture. */
export interface JointRange {
  readonly skin: Skin;
  readonly start: number;
  /** The meshes to place again when a joint moves. */
  readonly users: Watch[];
  readonly watches: Watch[];
  movedInRound: number;
}

interface Joint {
  readonly range: JointRange;
  readonly index: number;
}

/** The matrices of all characters' joints. Only the joints that moved are written and uploaded. */
export class JointTexture {
  readonly uniform = { value: null as DataTexture | null };
  private matrices = new Float32Array(0);
  private readonly queue = new ChangeQueue<Joint>(Change.Transform);
  private readonly ranges = new Map<Skin, JointRange>();
  /** The starts of the ranges that are free again, by their length. */
  private readonly gaps = new Map<number, number[]>();
  private end = 0;
  private round = 0;
  /** The rows that the GPU lacks. */
  private staleRows = new Uint8Array(0);
  private isTouched = false;

  constructor(private readonly renderer: WebGLRenderer) {}

  retain(skin: Skin, user: Watch): JointRange {
    let range = this.ranges.get(skin);
    if (!range) {
      const { length } = skin.joints;
      const start = this.gaps.get(length)?.pop() ?? (this.end += length) - length;
      if (this.end * STRIDE > this.matrices.length) this.grow();
      this.ranges.set(skin, (range = { skin, start, users: [], watches: [], movedInRound: -1 }));
      for (let index = 0; index < length; index++) {
        range.watches.push(this.queue.watch(skin.joints[index], { range, index }));
        this.write(range, index);
        range.watches[index].acknowledgeTransform();
      }
    }
    range.users.push(user);
    return range;
  }

  release({ skin, start, users, watches }: JointRange, user: Watch): void {
    users.splice(users.indexOf(user), 1);
    if (users.length > 0) return;
    for (const watch of watches) watch.stop();
    this.ranges.delete(skin);
    if (!this.gaps.get(watches.length)?.push(start)) this.gaps.set(watches.length, [start]);
  }

  /** Reads the joints that moved, and queues their meshes. */
  update(): void {
    this.round++;
    this.queue.drain(this.read);
  }

  /** Writes the world box around a mesh that a range's joints move. */
  measure({ skin, start }: JointRange, mesh: Mesh, out: AABB): void {
    skin.measure(mesh, out, this.matrices, start * STRIDE);
  }

  /** Runs once per frame, after all changes. */
  flush(): void {
    const texture = this.uniform.value;
    if (texture && this.ranges.size === 0) return this.clear();
    if (!texture || !this.isTouched) return;
    this.isTouched = false;
    // three's own way to update a texture sets all of its parameters again.
    const { renderer, staleRows, matrices } = this;
    const gl = renderer.getContext() as WebGL2RenderingContext;
    renderer.state.bindTexture(gl.TEXTURE_2D, handleOf(renderer, texture));
    renderer.state.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    renderer.state.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    const width = 3 * Math.min(this.end, JOINTS_PER_ROW);
    for (let row = staleRows.indexOf(1); row >= 0; row = staleRows.indexOf(1, row)) {
      const first = row;
      while (row < staleRows.length && staleRows[row]) staleRows[row++] = 0;
      const height = row - first;
      const from = first * ROW_LENGTH;
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        0,
        first,
        width,
        height,
        gl.RGBA,
        gl.FLOAT,
        matrices,
        from,
      );
      frameStats.uploadedBytes += width * height * 16;
    }
  }

  private readonly read = ({ range, index }: Joint): void => {
    this.write(range, index);
    if (range.movedInRound === this.round) return;
    range.movedInRound = this.round;
    for (let i = 0; i < range.users.length; i++) range.users[i].mark(MeshChange.Pose);
  };

  private write({ skin, start }: JointRange, index: number): void {
    skin.writeJoint(index, this.matrices, (start + index) * STRIDE);
    this.staleRows[((start + index) / JOINTS_PER_ROW) | 0] = 1;
    this.isTouched = true;
  }

  private grow(): void {
    const rows = 2 ** Math.ceil(Math.log2(Math.ceil(this.end / JOINTS_PER_ROW)));
    const matrices = new Float32Array(rows * ROW_LENGTH);
    matrices.set(this.matrices);
    this.matrices = matrices;
    this.staleRows = new Uint8Array(rows);
    this.uniform.value?.dispose();
    const texture = new DataTexture(matrices, JOINTS_PER_ROW * 3, rows, RGBAFormat, FloatType);
    texture.needsUpdate = true;
    this.renderer.initTexture(texture);
    this.uniform.value = texture;
  }

  private clear(): void {
    this.uniform.value?.dispose();
    this.uniform.value = null;
    this.matrices = new Float32Array(0);
    this.gaps.clear();
    this.end = 0;
  }
}
