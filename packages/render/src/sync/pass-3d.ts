import { Camera, director } from '@copra/core';
import type { Lens } from '@copra/core/internal';
import { Group } from 'three';
import type { Camera as ThreeCamera, Scene, WebGLRenderer } from 'three';
import { enabledLights } from '../components/lights';
import { freeLookupTable } from './free-object';
import { LightSync } from './light-sync';
import { MeshSync } from './mesh-sync';
import { MountSync } from './mount-sync';

/** The scenes that have had a light. Switching off the last one must not bring out the default sun. */
const litScenes = /* @__PURE__ */ new WeakSet<object>();

/** Draws the meshes and mounted objects, and whatever else is in the three.js scene. */
export class Pass3D {
  private readonly meshRoot = Object.assign(new Group(), { name: 'Meshes' });
  private readonly lightRoot = Object.assign(new Group(), { name: 'Lights' });
  private readonly meshes = new MeshSync(this.meshRoot);
  private readonly lights = new LightSync(this.lightRoot);
  private readonly mounts: MountSync;
  private isLit = false;
  private wasLit = false;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly scene: Scene,
  ) {
    scene.add(this.meshRoot, this.lightRoot);
    this.mounts = new MountSync(scene);
  }

  /** Whether the scene holds more than the two groups of this pass. */
  private get hasGuests(): boolean {
    return this.scene.children.length > 2 || this.scene.background !== null;
  }

  prepare(instancing: boolean): void {
    const needsLight = this.meshes.prepare(instancing) || this.hasGuests;
    const scene = director.getScene();
    if (scene && !litScenes.has(scene) && (enabledLights.length > 0 || this.guestsBringLight())) {
      litScenes.add(scene);
    }
    if (scene && needsLight) this.lights.prepare(scene.globals, !litScenes.has(scene));
    else this.lights.clear();
    this.wasLit = this.isLit;
    this.isLit = needsLight;
  }

  draw({ visibility, clearFlags }: Camera, lens: Lens, camera: ThreeCamera): void {
    if (!this.meshes.showLayers(visibility) && !this.hasGuests) return;
    this.mounts.showLayers(visibility);
    this.lights.aimShadows(lens);
    const { scene } = this;
    const { background } = scene;
    // A background would wipe out what earlier cameras drew.
    if (clearFlags !== Camera.ClearFlag.SOLID_COLOR) scene.background = null;
    try {
      this.renderer.render(scene, camera);
    } finally {
      scene.background ??= background;
    }
  }

  /** Runs after drawing, when new materials have taken over the shaders of old ones. */
  sweep(): void {
    this.meshes.sweep();
    if (this.wasLit && !this.isLit) freeLookupTable();
  }

  dispose(): void {
    this.meshes.dispose();
    this.lights.clear();
    freeLookupTable();
    this.mounts.dispose();
    this.scene.remove(this.meshRoot, this.lightRoot);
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
