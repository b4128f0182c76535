import { director, macro } from '@copra/core';
import type { Camera, Node } from '@copra/core';
import type { Lens } from '@copra/core/internal';
import { Group } from 'three';
import type { Scene, WebGLRenderer } from 'three';
import { isCocosProject } from '@copra/core/internal';
import { enabledLights } from '../components/lights';
import { DrawContext } from './draw-context';
import { freeLookupTable } from './free-object';
import { cameraFor } from './lens-camera';
import { LightSync, mainSun } from './light-sync';
import { MeshSync } from './mesh-sync';
import { MountSync } from './mount-sync';
import { Sky } from './sky';

/** The bits of `clearFlags` that replace the colours: a solid colour, or the sky. */
const COLOR_BITS = 9;
const SKY_BIT = 8;

/** The scenes that have had a light. Switching off the last one must not bring out the default sun. */
const litScenes = /* @__PURE__ */ new WeakSet<object>();

const fixedGroup = (name: string) => Object.assign(new Group(), { name, matrixAutoUpdate: false });

/** Draws the meshes and mounted objects, and whatever else is in the three.js scene. */
export class Pass3D {
  private readonly meshRoot = fixedGroup('Meshes');
  private readonly lightRoot = fixedGroup('Lights');
  private readonly context: DrawContext;
  private readonly meshes: MeshSync;
  private readonly lights = new LightSync(this.lightRoot);
  private readonly mounts: MountSync;
  private readonly sky: Sky;
  private isLit = false;
  private wasLit = false;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly scene: Scene,
  ) {
    this.context = new DrawContext(renderer);
    this.meshes = new MeshSync(this.meshRoot, this.context);
    scene.add(this.meshRoot, this.lightRoot);
    this.mounts = new MountSync(scene, this.context);
    this.sky = new Sky(renderer, this.context);
    this.lightRoot.add(this.sky.object, this.meshes.sorted.root);
  }

  /** Whether the scene holds more than the two groups of this pass. */
  private get hasGuests(): boolean {
    return this.scene.children.length > 2 || this.scene.background !== null;
  }

  /** Whether it holds more than those groups and the mounted objects. */
  private get hasOwnObjects(): boolean {
    return this.scene.children.length > 2 + this.mounts.count || this.scene.background !== null;
  }

  prepare(instancing: boolean): void {
    const scene = director.getScene();
    const shadows = scene?.globals.shadows;
    const isCocos = isCocosProject();
    // Games that Cocos builds with its new render pipeline show no planar shadows.
    const hasPlane = isCocos && !macro.CUSTOM_PIPELINE_NAME;
    const planarShadows = hasPlane && !!shadows?.enabled && shadows.type === 0 && !!mainSun();
    this.sky.prepare(isCocos ? scene?.globals.skybox : undefined);
    this.mounts.addObjects();
    const needsLight = this.meshes.prepare(instancing, planarShadows) || this.hasGuests;
    if (scene) {
      this.context.scene.readScene(scene.globals);
      this.lights.describeSun(this.context.scene, scene.globals);
    }
    if (scene && !litScenes.has(scene) && (enabledLights.length > 0 || this.guestsBringLight())) {
      litScenes.add(scene);
    }
    if (scene && needsLight) this.lights.prepare(scene.globals, !isCocos && !litScenes.has(scene));
    else this.lights.clear();
    this.wasLit = this.isLit;
    this.isLit = needsLight;
  }

  draw(camera: Camera, lens: Lens): void {
    const { visibility, clearFlags } = camera;
    this.context.lens = lens;
    const hasMeshes = this.meshes.showLayers(visibility);
    const hasMounts = this.mounts.show(visibility);
    const hasSky = this.sky.show((clearFlags & SKY_BIT) !== 0);
    if (!(hasSky || hasMeshes || hasMounts || this.hasOwnObjects)) return;
    // A background would wipe out what earlier cameras drew.
    this.render(camera, (clearFlags & COLOR_BITS) !== 0);
    // Masks need the stencil buffer as the camera left it.
    if (this.meshes.hasPlanarShadows) this.renderer.clearStencil();
  }

  /** Draws the 3D things of a node that has a UIMeshRenderer, over what the camera has drawn so far. */
  drawNode(node: Node, camera: Camera, lens: Lens): void {
    this.context.lens = lens;
    this.meshes.showNode(node);
    this.mounts.show(0, node);
    this.sky.show(false);
    this.render(camera, false);
  }

  /** Runs after drawing, when new materials have taken over the shaders of old ones. */
  sweep(): void {
    this.meshes.sweep();
    this.context.sweep();
    if (this.wasLit && !this.isLit) freeLookupTable();
  }

  dispose(): void {
    this.meshes.dispose();
    this.lights.clear();
    freeLookupTable();
    this.mounts.dispose();
    this.sky.prepare(undefined);
    this.context.dispose();
    this.scene.remove(this.meshRoot, this.lightRoot);
  }

  private render(source: Camera, withBackground: boolean): void {
    const globals = director.getScene()?.globals;
    if (!globals) return;
    const { scene, context } = this;
    const { exposure, visibility } = source;
    const camera = cameraFor(source, context.lens);
    context.scene.readView(globals, camera, exposure);
    this.lights.aim(context.lens, visibility);
    const { sorted } = this.meshes;
    if (sorted.root.visible) {
      const viewProjection = context.scene.uniforms.cc_matViewProj.value;
      sorted.arrange(scene, viewProjection, context.lens.version, visibility);
    }
    const { background } = scene;
    if (!withBackground) scene.background = null;
    try {
      this.renderer.render(scene, camera);
    } finally {
      scene.background ??= background;
    }
  }

  private guestsBringLight(): boolean {
    const { children } = this.scene;
    for (let i = 0; i < children.length; i++) {
      const isGuest = children[i] !== this.meshRoot && children[i] !== this.lightRoot;
      if (isGuest && children[i].getObjectByProperty('isLight', true)) return true;
    }
    return false;
  }
}
