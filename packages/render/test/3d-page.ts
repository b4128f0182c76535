// The page of the 3D pixel tests. Frames run only when a test steps them.
import * as cc from 'cc';
import * as THREE from 'three';

const canvas = document.querySelector('canvas');

function add(Type, position = [0, 0, 0], parent = cc.director.getScene()) {
  const node = new cc.Node(Type.name);
  parent.addChild(node);
  node.setPosition(...position);
  return node.addComponent(Type);
}

/** Looks down -z at 20 × 15 units, so on a 200 × 150 page a unit is 10 pixels. */
function addCamera(settings = {}) {
  return Object.assign(add(cc.Camera, [0, 0, 20]), {
    projection: cc.Camera.ProjectionType.ORTHO,
    orthoHeight: 7.5,
    clearColor: cc.Color.BLACK,
    ...settings,
  });
}

function newScene() {
  const scene = new cc.Scene('main');
  cc.director.runSceneImmediate(scene);
  window.camera = addCamera();
  return scene;
}

async function start(options = {}, ...plugins) {
  plugins.push(cc.renderPlugin({ canvas, antialias: false, ...options }));
  await cc.game.init({ plugins });
  newScene().globals.shadows.shadowMapSize = 512;
}

function material(color, info = {}) {
  const made = new cc.Material();
  made.initialize(info);
  made.setProperty('mainColor', new cc.Color(...color));
  return made;
}

const unlit = (color, info = {}) => material(color, { effectName: 'builtin-unlit', ...info });

/** A cube with sides of 2. */
function box(position, shared = null, parent = undefined) {
  const renderer = add(cc.MeshRenderer, position, parent);
  renderer.mesh = cc.utils.createMesh(cc.primitives.box({ width: 2, height: 2, length: 2 }));
  renderer.sharedMaterial = shared;
  return renderer;
}

function step() {
  cc.game.step();
  return { ...cc.renderSystem.stats };
}

Object.assign(window, { cc, THREE, canvas, add, addCamera, newScene, start });
Object.assign(window, { material, unlit, box, step });
