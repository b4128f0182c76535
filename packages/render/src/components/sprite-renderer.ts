import { _decorator, Mesh } from '@copra/core';
import { field, fieldChanged, optional } from '@copra/core/internal';
import { Material } from '../assets/material';
import { SpriteFrame } from '../assets/sprite-frame';
import { meshRenderers } from '../sync/drawables';
import { MeshRenderer } from './mesh-renderer';
import { ModelRenderer } from './model-renderer';
import { materialsChanged } from './renderer';

const { ccclass } = _decorator;

function meshOf({ rect, pivot, pixelsToUnit, uv }: SpriteFrame): Mesh {
  const positions = [0, 1, 2, 3].flatMap((corner) => [
    (((corner & 1) - pivot.x) * rect.width) / pixelsToUnit,
    (((corner >> 1) - pivot.y) * rect.height) / pixelsToUnit,
    0,
  ]);
  const indices = Uint16Array.of(0, 1, 2, 2, 1, 3);
  return Mesh.fromData([
    { positions: new Float32Array(positions), uvs: new Float32Array(uv), indices },
  ]);
}

/** Draws a sprite frame in the 3D scene, facing its node's +z. `pixelsToUnit` of the frame gives its size. */
@ccclass('cc.SpriteRenderer')
export class SpriteRenderer extends ModelRenderer {
  @field(optional(SpriteFrame, 'SpriteFrame')) spriteFrame: SpriteFrame | null = null;

  /** It is no component of the node, so that a script which looks for meshes does not find it. */
  readonly #quad = new MeshRenderer();
  /** What the quad's material was copied from, and its version then. */
  #source: Material | null = null;
  #version = 0;

  override onEnable(): void {
    this.#quad.node = this.node;
    this.#quad.shadowCastingMode = MeshRenderer.ShadowCastingMode.OFF;
    this[fieldChanged]();
    meshRenderers.add(this.#quad);
  }

  override onDisable(): void {
    meshRenderers.delete(this.#quad);
  }

  override lateUpdate(): void {
    if (this.#source && this.#source._version !== this.#version) this[materialsChanged]();
  }

  /** @internal */
  [fieldChanged](): void {
    const { spriteFrame, priority, visibility } = this;
    const mesh = spriteFrame?.texture && spriteFrame.pixelsToUnit > 0 ? meshOf(spriteFrame) : null;
    Object.assign(this.#quad, { mesh, priority, visibility });
    this[materialsChanged]();
  }

  /** @internal */
  override [materialsChanged](): void {
    const source = (this.#source = this.getRenderMaterial(0));
    const material = new Material();
    if (source) material.copy(source);
    else material.initialize({ effectName: 'builtin-sprite-renderer' });
    this.#version = source?._version ?? 0;
    const texture = this.spriteFrame?.texture ?? null;
    for (const { _info, _values } of material.passes) {
      _values[_info.program ? 'cc_spriteTexture' : 'mainTexture'] = texture;
    }
    this.#quad.sharedMaterial = material;
  }
}
