// Our own drawings of the pictures that Creator ships, with the same sizes, borders and colours.
import { subAssetUuid } from '../../files/uuids';
import type { BuiltInAssets, ImportedAsset } from '../importer';
import { imageAsset, spriteFrameAsset, textureAsset } from './picture-assets';
import { encodePng } from './pixels';

type Pair = [number, number];
type Rgb = [number, number, number];
/** The colour and the alpha (0 to 1) at a point, in pixels from the centre with y downward. */
type Paint = (x: number, y: number, size: Pair) => [...Rgb, number];

interface Drawing {
  name: string;
  size: Pair;
  /** Before trimming. */
  raw?: Pair;
  /** Left and right, then top and bottom. */
  borders?: Pair;
  paint: Paint;
}

const clamp = (value: number) => Math.min(1, Math.max(0, value));
const grey = (level: number): Rgb => [level, level, level];

/** A rounded box with a darker rim of one pixel. */
function box(level: number, radius: number, rim = 0.85): Paint {
  return (x, y, [width, height]) => {
    const dx = Math.abs(x) - width / 2 + radius;
    const dy = Math.abs(y) - height / 2 + radius;
    const depth =
      radius - Math.hypot(Math.max(dx, 0), Math.max(dy, 0)) - Math.min(Math.max(dx, dy), 0);
    return [...grey(level * (rim + (1 - rim) * clamp(depth - 0.5))), clamp(depth + 0.5)];
  };
}

const glow =
  (color: Rgb): Paint =>
  (x, y, [width]) => {
    const left = clamp(1 - Math.hypot(x, y) / (width / 2));
    return [...color, left * left * (3 - 2 * left)];
  };

const chosenRadioButton: Paint = (x, y, size) => {
  const dot = clamp(8.5 - Math.hypot(x, y));
  const [level, , , alpha] = box(239, 15)(x, y, size);
  return [...([16, 156, 244].map((c) => level + (c - level) * dot) as Rgb), alpha];
};

const checkMark: Paint = (x, y) => {
  const distanceTo = ([ax, ay]: Pair, [bx, by]: Pair) => {
    const [ux, uy] = [bx - ax, by - ay];
    const along = clamp(((x - ax) * ux + (y - ay) * uy) / (ux * ux + uy * uy));
    return Math.hypot(x - ax - ux * along, y - ay - uy * along);
  };
  const distance = Math.min(distanceTo([-7.5, 1], [-3, 6.5]), distanceTo([-3, 6.5], [7.5, -6.5]));
  return [1, 255, 37, clamp(3 - distance)];
};

const button = (name: string, level: number): Drawing => ({
  name,
  size: [40, 40],
  borders: [12, 12],
  paint: box(level, 6),
});
const bar = (name: string, size: Pair, level: number): Drawing => ({
  name,
  size,
  borders: size[0] > size[1] ? [10, 4] : [4, 10],
  paint: box(level, 4),
});
const toggle = (name: string, level: number): Drawing => ({
  name,
  size: [28, 28],
  paint: box(level, 4),
});

const DRAWINGS: Record<string, Drawing> = {
  '7d8f9b89-4fd1-4c9f-a3ab-38ec7cded7ca': {
    name: 'default_sprite_splash',
    size: [2, 2],
    paint: box(255, 0, 1),
  },
  '57520716-48c8-4a19-8acf-41c9f8777fb0': {
    name: 'default_sprite',
    size: [40, 36],
    raw: [40, 40],
    paint: box(100, 3),
  },
  '20835ba4-6145-4fbc-a58a-051ce700aa3e': button('default_btn_normal', 218),
  '544e49d6-3f05-4fa8-9a9e-091f98fc2ce8': button('default_btn_pressed', 82),
  '951249e0-9f16-456d-8b85-a6ca954da16b': button('default_btn_disabled', 125),
  'bd1bcaba-bd7d-4a71-b143-997c882383e4': button('default_editbox_bg', 125),
  'b730527c-3233-41c2-aaf7-7cdab58f9749': {
    name: 'default_panel',
    size: [20, 20],
    borders: [8, 8],
    paint: box(242, 5),
  },
  '24a704da-2867-446d-8d1a-5e920c75e09d': bar('default_progressbar', [30, 15], 239),
  '9fd900dd-221b-4f89-8f2c-fba34243c835': bar('default_progressbar_bg', [60, 15], 123),
  '28765e2f-040a-4c65-8e8c-f9d0bb79d863': bar('default_scrollbar_bg', [30, 15], 145),
  'afc47931-f066-46b0-90be-9fe61f213428': bar('default_scrollbar_vertical', [15, 30], 218),
  'ffb88a8f-af62-48f4-8f1d-3cb606443a43': bar('default_scrollbar_vertical_bg', [15, 30], 145),
  'f12a23c4-b924-4322-a260-3d982428f1e8': {
    name: 'default_radio_button_off',
    size: [26, 26],
    raw: [32, 32],
    borders: [13, 13],
    paint: box(239, 13),
  },
  '45828f25-b50d-4c52-a591-e19491a62b8c': {
    name: 'default_radio_button_on',
    size: [30, 30],
    raw: [32, 32],
    paint: chosenRadioButton,
  },
  '11bdc4b0-64a8-4eb7-a2a7-9fb9e233e977': toggle('default_toggle_normal', 123),
  'a04e994f-ee49-47b6-9d08-2f59e3773fcc': toggle('default_toggle_pressed', 117),
  // Its size and look in Creator are not known.
  'ac74fa2b-1f5b-4ff5-a3f0-f127f4483e91': toggle('default_box', 218),
  '158e7e52-3220-4cd7-9694-713e0e6e8278': {
    name: 'default_toggle_checkmark',
    size: [20, 18],
    raw: [28, 28],
    paint: checkMark,
  },
  '24c419ea-63a8-4ea1-a9d0-7fc469489bbc': {
    name: 'atom',
    size: [31, 31],
    paint: glow([255, 231, 122]),
  },
  'b5b27ab1-e740-4398-b407-848fc2b2c897': {
    name: 'Default-Particle',
    size: [64, 64],
    paint: glow(grey(255)),
  },
};

async function draw(uuid: string, drawing: Drawing): Promise<ImportedAsset[]> {
  const {
    name,
    size,
    raw: [rawWidth, rawHeight] = size,
    borders: [across, down] = [0, 0],
  } = drawing;
  const data = new Uint8Array(rawWidth * rawHeight * 4);
  for (let i = 0; i < data.length / 4; i++) {
    const x = (i % rawWidth) + 0.5 - rawWidth / 2;
    const y = Math.floor(i / rawWidth) + 0.5 - rawHeight / 2;
    const [r, g, b, alpha] = drawing.paint(x, y, size);
    data.set([r, g, b, alpha * 255].map(Math.round), i * 4);
  }
  const format = { type: 'png', width: rawWidth, height: rawHeight };
  const texture = subAssetUuid(uuid, 'texture');
  const [width, height] = size;
  return [
    imageAsset({ uuid, name }, format, await encodePng({ ...format, data })),
    textureAsset({ uuid: texture, name }, uuid, {
      wrapModeS: 'clamp-to-edge',
      wrapModeT: 'clamp-to-edge',
    }),
    spriteFrameAsset({ uuid: subAssetUuid(uuid, 'spriteFrame'), name }, texture, {
      ...{ width, height, rawWidth, rawHeight },
      ...{ trimX: (rawWidth - width) / 2, trimY: (rawHeight - height) / 2 },
      ...{ borderLeft: across, borderRight: across, borderTop: down, borderBottom: down },
    }),
  ];
}

export const builtInPictures: BuiltInAssets = Object.fromEntries(
  Object.entries(DRAWINGS).map(([uuid, drawing]) => [uuid, () => draw(uuid, drawing)]),
);
