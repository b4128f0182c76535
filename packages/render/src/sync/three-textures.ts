import * as THREE from 'three';
import { TextureFilter } from '../assets/picture';
import type { Picture } from '../assets/picture';
import { provideThreeTextures } from '../assets/texture-2d';
import type { Texture2D } from '../assets/texture-2d';

const WRAPPING = [THREE.RepeatWrapping, THREE.MirroredRepeatWrapping, THREE.ClampToEdgeWrapping];

/** By mip filter, then by whether the filter within a level is linear. */
const MIN_FILTERS = [
  [THREE.NearestFilter, THREE.LinearFilter],
  [THREE.NearestMipmapNearestFilter, THREE.LinearMipmapNearestFilter],
  [THREE.NearestMipmapLinearFilter, THREE.LinearMipmapLinearFilter],
];

function create(): THREE.Texture {
  return Object.assign(new THREE.Texture(), { flipY: false, colorSpace: THREE.SRGBColorSpace });
}

/** What three.js uploads. Without pixels, that is one transparent pixel. */
function imageOf(picture: Picture, width: number, height: number): object {
  const data = picture.read();
  if (!data) return { data: new Uint8Array(4), width: 1, height: 1 };
  return ArrayBuffer.isView(data) ? { data, width, height } : data;
}

function configure(three: THREE.Texture, asset: Texture2D): void {
  const { name, width, height, _picture: picture } = asset;
  const image = imageOf(picture, width, height);
  // One object serves raw pixels and images in turn, since materials hold on to it.
  Object.assign(three, { name, image, isDataTexture: 'data' in image });
  applyFilters(three, picture);
  applyWrapping(three, picture);
  three.anisotropy = asset.getAnisotropy();
  three.needsUpdate = true;
}

function applyFilters(three: THREE.Texture, { minFilter, magFilter, mipFilter }: Picture): void {
  mipFilter ??= TextureFilter.LINEAR;
  three.generateMipmaps = mipFilter !== TextureFilter.NONE;
  three.minFilter = MIN_FILTERS[mipFilter][Number(minFilter === TextureFilter.LINEAR)];
  three.magFilter = magFilter === TextureFilter.LINEAR ? THREE.LinearFilter : THREE.NearestFilter;
}

function applyWrapping(three: THREE.Texture, { wrapS, wrapT }: Picture): void {
  three.wrapS = WRAPPING[wrapS];
  three.wrapT = WRAPPING[wrapT];
}

/** The WebGL texture that a renderer has made for a texture. */
export function handleOf(renderer: THREE.WebGLRenderer, texture: THREE.Texture): WebGLTexture {
  return (renderer.properties.get(texture) as { __webglTexture: WebGLTexture }).__webglTexture;
}

/**
 * A texture's three.js form. The call that makes this function also makes `Texture2D.toThree` work,
 * even before a game starts. A bundler keeps that call only in a build that draws 3D.
 */
export const toThree = /* @__PURE__ */ (() => {
  provideThreeTextures({ create, configure, applyFilters, applyWrapping });
  return (asset: Texture2D): THREE.Texture => asset.toThree();
})();
