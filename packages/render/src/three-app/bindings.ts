import { director, isValid, Node } from '@copra/core';
import type { Object3D } from 'three';
import type { AppCamera } from './app-camera';
import { Binding } from './binding';

/** The nodes of an app's objects. An object's ancestors get nodes too, so that events bubble alike. */
export class Bindings {
  private readonly byObject = new Map<Object3D, Binding>();
  private readonly list: Binding[] = [];

  constructor(readonly view: AppCamera) {}

  has(object: Object3D): boolean {
    return this.byObject.has(object);
  }

  areBound(node: Node, object: Object3D): boolean {
    return this.byObject.get(object)?.node === node;
  }

  nodeOf(object: Object3D): Node {
    const known = this.byObject.get(object);
    if (known) return known.node;
    const binding = Object.assign(new Node(object.name || object.type).addComponent(Binding), {
      object,
      bindings: this,
    });
    this.byObject.set(object, binding);
    this.list.push(binding);
    binding.exchange();
    // The app's scene stays when Copra's own scene changes.
    if ('isScene' in object && !object.parent) director.addPersistRootNode(binding.node);
    return binding.node;
  }

  objectAtOrAbove(start: Node): Object3D | null {
    for (let node: Node | null = start; node; node = node.parent) {
      const object = node.getComponent(Binding)?.object;
      if (object) return object;
    }
    // A node that is directly under Copra's scene belongs to the app's scene.
    return this.list.find(({ object }) => object && 'isScene' in object)?.object ?? null;
  }

  /** Destroys the nodes of an object and of its descendants, and leaves the objects as they are. */
  unbind(root: Object3D): void {
    // The node of an object that has just been moved out must not be destroyed with the others.
    const below = this.byObject.get(root)?.node.getComponentsInChildren(Binding) ?? [];
    for (const binding of below) binding.exchange();
    root.traverse((object) => {
      const binding = this.byObject.get(object);
      if (!binding) return;
      this.byObject.delete(object);
      binding.object = null;
      binding.node.destroy();
    });
  }

  /** Lets the nodes go without their objects. */
  forgetAll(): void {
    for (const binding of this.list) binding.object = null;
    this.byObject.clear();
  }

  /** An object leaves the app's scene with its node. Its descendants stay inside it. */
  nodeDestroyed(object: Object3D): void {
    const binding = this.byObject.get(object) as Binding;
    const { parent } = binding.node;
    this.byObject.delete(object);
    binding.object = null;
    if (!parent || isValid(parent, true)) object.removeFromParent();
  }

  exchange(): void {
    const { list } = this;
    let kept = 0;
    for (let i = 0; i < list.length; i++) {
      const binding = list[i];
      binding.exchange();
      if (binding.object) list[kept++] = binding;
    }
    list.length = kept;
  }
}
