import { Rect, Size, Vec2 } from '@copra/core';
import type { AssetLoader } from '@copra/core/internal';
import { SpriteFrame } from '../sprite-frame';
import type { Texture2D } from '../texture-2d';

interface SpriteFrameData {
  texture: { __uuid__: string };
  rect: [x: number, y: number, width: number, height: number];
  originalSize: [width: number, height: number];
  offset?: [x: number, y: number];
  borders?: [top: number, bottom: number, left: number, right: number];
  pivot?: [x: number, y: number];
  pixelsToUnit?: number;
  rotated?: boolean;
}

export const spriteFrameLoader: AssetLoader<SpriteFrame, SpriteFrameData> = {
  type: 'cc.SpriteFrame',
  assetClass: SpriteFrame,
  load(frame, input) {
    const {
      texture,
      rect,
      originalSize,
      offset,
      borders = [],
      rotated,
      pivot,
      pixelsToUnit,
    } = input.data;
    const [borderTop, borderBottom, borderLeft, borderRight] = borders;
    frame.reset({
      texture: input.asset<Texture2D>(texture) ?? undefined,
      rect: new Rect(...rect),
      originalSize: new Size(...originalSize),
      offset: offset && new Vec2(...offset),
      borderTop,
      borderBottom,
      borderLeft,
      borderRight,
      isRotate: rotated,
    });
    if (pivot) frame.pivot.set(...pivot);
    if (pixelsToUnit) frame.pixelsToUnit = pixelsToUnit;
  },
};
