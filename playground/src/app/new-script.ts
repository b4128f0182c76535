/** What New starts with. */
export const NEW_SCRIPT = `import { Canvas, Color, Node, Sprite, SpriteFrame } from 'cc';
import type { GameOptions, Scene } from 'cc';

export const options: GameOptions = {
  designResolution: { width: 480, height: 480 },
  render: { background: new Color('#151b28') },
};

export default function (scene: Scene) {
  const canvas = new Node('Canvas');
  canvas.addComponent(Canvas);
  scene.addChild(canvas);

  const square = new Node('Square');
  const sprite = square.addComponent(Sprite);
  sprite.spriteFrame = SpriteFrame.white;
  sprite.color = new Color('#2cc5a3');
  square.setContentSize(120, 120);
  square.on(Node.EventType.TOUCH_START, () => (square.angle += 15));
  canvas.addChild(square);
}
`;
