import { AudioSource, loadAudio } from '@copra/audio';
import { director, game, HeadlessPlatform, Node, Scene } from '@copra/core';

export async function start(url: string) {
  // A platform with a canvas gets Web Audio. This one needs no renderer.
  const canvas = document.querySelector('canvas');
  const platform = Object.assign(new HeadlessPlatform(), { canvas });
  document.addEventListener('visibilitychange', () => platform.setHidden(document.hidden));
  await game.init({ platform });
  game.run();
  const scene = new Scene('main');
  director.runSceneImmediate(scene);

  const source = new Node('speaker').addComponent(AudioSource);
  const events: string[] = [];
  for (const type of Object.values(AudioSource.EventType))
    source.node.on(type, () => events.push(type));
  source.clip = await loadAudio(url);
  source.loop = true;
  scene.addChild(source.node);
  Object.assign(window, { game, source, events });
}
