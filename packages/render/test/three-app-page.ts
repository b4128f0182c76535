// A plain three.js app with post-processing and OrbitControls, to which Copra is added.
import { Color, director, game, instantiate, Node, Scene } from '@copra/core';
import { inputPlugin } from '@copra/input';
import { BoxCollider, physicsPlugin, RigidBody } from '@copra/physics';
import { attachToThree, Graphics } from '@copra/render';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { ShaderPass } from 'three/addons/postprocessing/ShaderPass.js';
import { CopyShader } from 'three/addons/shaders/CopyShader.js';

const renderer = new THREE.WebGLRenderer({
  canvas: document.querySelector('canvas'),
  preserveDrawingBuffer: true,
  // A setting that three.js loses when its state is reset.
  reversedDepthBuffer: true,
});
renderer.setPixelRatio(devicePixelRatio);
renderer.setSize(innerWidth, innerHeight);
const scene = Object.assign(new THREE.Scene(), { background: new THREE.Color('#ff0000') });
const camera = new THREE.PerspectiveCamera(90, innerWidth / innerHeight);
camera.position.z = 10;
const controls = new OrbitControls(camera, renderer.domElement);
const composer = new EffectComposer(renderer);
composer.addPass(new RenderPass(scene, camera));
const swapRedAndBlue = CopyShader.fragmentShader.replace('opacity * texel', 'texel.bgra');
composer.addPass(new ShaderPass({ ...CopyShader, fragmentShader: swapRedAndBlue }));

const box = (name, width, material) =>
  Object.assign(new THREE.Mesh(new THREE.BoxGeometry(width, 2, 2), material), { name });
const crate = box('crate', 2, new THREE.MeshBasicMaterial({ color: '#00ff00' }));
// The app has no light, so this stays black unless one is added.
const floor = box('floor', 12, new THREE.MeshStandardMaterial());
floor.position.y = -5;
const group = Object.assign(new THREE.Group(), { name: 'group' }).add(crate);
scene.add(group, floor);

const copra = await attachToThree({
  renderer,
  camera,
  plugins: [inputPlugin({ canvas: renderer.domElement, keepPresses: true }), physicsPlugin()],
});
const log = [];
copra.bind(crate).on('touchstart', () => log.push('crate'));
copra.bind(group).on('touchstart', (event) => log.push(`group, from ${event.target.name}`));

const badge = new Node('badge');
badge.setContentSize(20, 20);
badge.setPosition(20, 20);
Object.assign(badge.addComponent(Graphics), { fillColor: Color.YELLOW }).rect(-10, -10, 20, 20);
badge.getComponent(Graphics).fill();
badge.on('touchstart', () => log.push('badge'));
copra.scene.addChild(badge);

function drop() {
  copra.bind(floor).addComponent(BoxCollider).size = { x: 12, y: 2, z: 2 };
  const collider = copra.bind(crate).addComponent(RigidBody).addComponent(BoxCollider);
  collider.size = { x: 2, y: 2, z: 2 };
  collider.once('onCollisionEnter', ({ otherCollider }) =>
    log.push(`hit ${otherCollider.node.name}`),
  );
}

function run(frames) {
  for (let i = 1; i < frames; i++) copra.update(undefined, 1 / 60);
  copra.update(() => composer.render(), 1 / 60);
}

run(2);
Object.assign(window, {
  app: {
    core: { director, game, instantiate, Scene },
    copra,
    scene,
    camera,
    controls,
    renderer,
    crate,
    floor,
    group,
    log,
    drop,
    run,
  },
});
