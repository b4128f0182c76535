import type { SkyboxInfo } from '@copra/core';
import * as THREE from 'three';
import type { ImageAsset } from '../assets/image-asset';
import { TextureFilter } from '../assets/picture';
import { Texture2D } from '../assets/texture-2d';
import type { TextureCube } from '../assets/texture-cube';
import type { DrawContext } from './draw-context';
import { FULL_VIEW_VERTEX } from './shaders/common';
import { FACE_FRAGMENT, SKY_FRAGMENT } from './shaders/sky';
import { toThree } from './three-textures';

const MIN_SIDE = 64;
const MAX_SIDE = 1024;

/** By a picture's columns and rows of faces: the column and the row of each face. */
const LAYOUTS: [columns: number, rows: number, cells: string][] = [
  [4, 3, '21 01 10 12 11 31'],
  [3, 4, '21 01 10 12 11 13'],
  [6, 1, '00 10 20 30 40 50'],
  [1, 6, '00 01 02 03 04 05'],
];

/** The middle and the size of a face within one picture of them all. A panorama gives zeros. */
function cellOf({ width, height }: ImageAsset, face: number): number[] {
  const layout = LAYOUTS.find(([columns, rows]) => width * rows === height * columns);
  if (!layout) return [0, 0, 0, 0];
  const [columns, rows, cells] = layout;
  const [column, row] = [...cells.split(' ')[face]].map(Number);
  // An upright cross holds its last face upside down.
  const turn = rows === 4 && face === 5 ? -1 : 1;
  return [(column + 0.5) / columns, (row + 0.5) / rows, turn / columns, turn / rows];
}

function fullView(fragmentShader: string, uniforms: Record<string, THREE.IUniform>) {
  const corners = new THREE.BufferAttribute(Float32Array.of(-1, -1, 0, 3, -1, 0, -1, 3, 0), 3);
  const geometry = new THREE.BufferGeometry().setAttribute('position', corners);
  const shaders = { vertexShader: FULL_VIEW_VERTEX, fragmentShader, uniforms };
  const material = new THREE.ShaderMaterial({ ...shaders, depthWrite: false });
  return Object.assign(new THREE.Mesh(geometry, material), { frustumCulled: false });
}

function free({ geometry, material }: ReturnType<typeof fullView>): void {
  geometry.dispose();
  material.dispose();
}

/** The sky of a Cocos project: a cube on the GPU, which cameras show and surfaces reflect. */
export class Sky {
  readonly object: ReturnType<typeof fullView>;
  private target: THREE.WebGLCubeRenderTarget | null = null;
  private images: readonly ImageAsset[] | undefined;
  private isEnabled = false;

  constructor(
    private readonly renderer: THREE.WebGLRenderer,
    private readonly context: DrawContext,
  ) {
    this.object = fullView(SKY_FRAGMENT, context.scene.uniforms);
    // Before the opaque meshes, since one that writes no depth would otherwise be painted over.
    this.object.renderOrder = -Infinity;
    this.object.visible = this.object.matrixAutoUpdate = false;
  }

  /** Follows the scene's settings. Without any, it frees the cube. */
  prepare(skybox: SkyboxInfo | undefined): void {
    const cube = skybox?.enabled || skybox?.useIBL ? (skybox.envmap as TextureCube | null) : null;
    const images = cube?.isValid && cube._images?.length ? cube._images : undefined;
    const { scene } = this.context;
    if (images !== this.images) {
      this.images = images;
      this.target?.dispose();
      this.target = images ? this.convert(cube!) : null;
      scene.uniforms.skyMap.value = this.target?.texture ?? null;
      scene.uniforms.skyInfo.value.z = Math.log2(this.target?.width ?? 1);
      if (!images) free(this.object);
    }
    this.isEnabled = !!images && !!skybox?.enabled;
    scene.reflectsSky = !!images && !!skybox?.useIBL;
  }

  /** @returns Whether the sky shows. */
  show(isWanted: boolean): boolean {
    return (this.object.visible = isWanted && this.isEnabled);
  }

  private convert({ _images: images, isRGBE, width }: TextureCube): THREE.WebGLCubeRenderTarget {
    const { renderer } = this;
    const side = THREE.MathUtils.clamp(THREE.MathUtils.ceilPowerOfTwo(width), MIN_SIDE, MAX_SIDE);
    const target = new THREE.WebGLCubeRenderTarget(side, {
      type: THREE.HalfFloatType,
      minFilter: THREE.LinearMipmapLinearFilter,
      generateMipmaps: true,
      depthBuffer: false,
    });
    const pictures = images.map((image) => {
      const texture = Texture2D.fromImage(image);
      texture.setMipFilter(TextureFilter.NONE);
      const wrapS = images.length === 1 ? THREE.RepeatWrapping : THREE.ClampToEdgeWrapping;
      const sampling = { colorSpace: THREE.NoColorSpace, wrapS, wrapT: THREE.ClampToEdgeWrapping };
      return Object.assign(toThree(texture), sampling);
    });
    const mesh = fullView(FACE_FRAGMENT, {});
    const previous = renderer.getRenderTarget();
    for (let face = 0; face < 6; face++) {
      const cell = images.length === 1 ? cellOf(images[0], face) : [0.5, 0.5, 1, 1];
      const values = { picture: pictures[face] ?? pictures[0], face, cell, isRGBE };
      for (const [name, value] of Object.entries(values)) {
        (mesh.material.uniforms[name] ??= { value }).value = value;
      }
      renderer.setRenderTarget(target, face);
      renderer.render(mesh, new THREE.Camera());
    }
    renderer.setRenderTarget(previous);
    free(mesh);
    for (const picture of pictures) picture.dispose();
    return target;
  }
}
