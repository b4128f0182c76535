import { jest } from '@jest/globals';
import {
  _decorator,
  BitmapFont,
  Component,
  find,
  instantiate,
  Label,
  LabelAtlas,
  Node,
  RichText,
  TTFFont,
} from 'cc';
import { createTestGame } from 'cc/testing';
import fc from 'fast-check';
import {
  asset,
  component,
  file,
  node,
  png,
  scene,
  uuidOf,
  writeProject,
} from '../../../tools/fixtures';

let host;
afterEach(() => host.end());

function add(type, properties = {}, width = 100, height = 100) {
  const holder = new Node('Text');
  holder.setContentSize(width, height);
  holder.layer = host.canvas.layer;
  holder.parent = host.canvas;
  return Object.assign(holder.addComponent(type), properties);
}

/** A rich text's lines, from the top. */
function linesOf(richText) {
  const rows = new Map();
  for (const { string, node } of richText.getComponentsInChildren(Label)) {
    rows.set(node.y, (rows.get(node.y) ?? '') + string);
  }
  return [...rows.values()];
}

function countLines(string, width) {
  const label = add(
    Label,
    { string, fontSize: 20, lineHeight: 20, overflow: Label.Overflow.RESIZE_HEIGHT },
    width,
  );
  label.updateRenderData();
  return Math.floor(label.node.height / 20);
}

describe('from code', () => {
  beforeEach(async () => {
    host = await createTestGame({ physics: false });
  });

  test.each([
    ['a no-break space', 65, ['一二', '三\u00a0四', '五六']],
    ['a word joiner', 65, ['一二', '三\u2060四五', '六']],
    ['Japanese marks that may not start a line', 65, ['あい', 'すゞめ', 'あい', 'う〜']],
    ['a currency sign and an opening bracket', 65, ['一二', '￥三四', '五六', '「七」']],
    ['Thai words', 90, ['ต้อนรับ', 'ต้อนรับ', 'ต้อนรับ']],
  ])('a Label and a RichText break lines alike around %s', (_name, maxWidth, lines) => {
    const string = lines.join('');
    expect(linesOf(add(RichText, { string, maxWidth, fontSize: 20 }))).toEqual(lines);
    expect(countLines(string, maxWidth)).toBe(lines.length);
  });

  test('wrapping loses no character and stays within the width, wherever the tags are', () => {
    const piece = fc.constantFrom('a', 'Wide', ' ', '字', '。', 'é', '👨‍👩‍👧', '-', 'longword');
    const pieces = fc.array(fc.tuple(piece, fc.boolean()), { minLength: 1, maxLength: 25 });
    const richText = add(RichText, { fontSize: 20, lineHeight: 20 });
    const property = fc.property(pieces, fc.integer({ min: 25, max: 200 }), (parts, maxWidth) => {
      const plain = `a${parts.map(([text]) => text).join('')}`;
      const string = `a${parts.map(([text, red]) => (red ? `<color=red>${text}</color>` : text)).join('')}`;
      Object.assign(richText, { string, maxWidth });
      expect(linesOf(richText).join('').replaceAll(' ', '')).toBe(plain.replaceAll(' ', ''));
      expect(linesOf(richText)).toHaveLength(countLines(plain, maxWidth));
      for (const part of richText.node.children) {
        expect(part.x + part.width).toBeLessThanOrEqual(maxWidth / 2 + 0.02);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test('a shrinking label fits thousands of characters, and one endless word', () => {
    const sizeOf = (string) => {
      const label = add(Label, { string, overflow: Label.Overflow.SHRINK }, 600, 500);
      label.updateRenderData();
      return label.actualFontSize;
    };
    expect(sizeOf('字'.repeat(3000))).toBe(10);
    expect(sizeOf('a'.repeat(30_000))).toBe(4);
  });

  test('any markup is valid, and a right-to-left sentence runs from the right', () => {
    const richText = add(RichText);
    const bit = fc.constantFrom(
      '<',
      '>',
      '</',
      '/>',
      'size=',
      '-9',
      '1e999',
      '<size=1e308>wide',
      '<outline width=1e308>',
      'color=',
      'constructor',
      'outline width=',
      '"',
      ' ',
      'x',
      '&',
      '\n',
    );
    const property = fc.property(fc.array(bit), (bits) => {
      richText.string = bits.join('');
      expect(Number.isFinite(richText.node.width + richText.node.height)).toBe(true);
    });
    fc.assert(property, { seed: 1 });

    richText.string = 'שלום <b>big </b><i>world</i><u> עולם</u>';
    const fromLeft = richText.getComponentsInChildren(Label).sort((a, b) => a.node.x - b.node.x);
    expect(fromLeft.map(({ string }) => string.trim())).toEqual(['עולם', 'big', 'world', 'שלום']);
  });

  test('a copy of a rich text has its parts once, behind its own children', () => {
    const { node } = add(RichText, { string: 'a<b>b</b>' });
    node.addChild(new Node('Badge'));
    const copy = instantiate(node);
    copy.parent = host.canvas;
    host.step();
    expect(copy.children.map((child) => child.getComponent(Label)?.string ?? child.name)).toEqual([
      'a',
      'b',
      'Badge',
    ]);
    copy.getComponent(RichText).enabled = false;
    expect(copy.children).toHaveLength(1);
  });

  test("a click attribute calls a script's method, and none of the engine's", async () => {
    const calls = [];
    const richText = add(RichText);
    @_decorator.ccclass('Links')
    class Links extends Component {
      open = (_event, param) => calls.push(param);
    }
    richText.addComponent(Links);
    for (const method of ['destroy', 'setContentSize', 'open']) {
      richText.string = `<u click='${method}' param="a b">link</u>`;
      await host.tap(400, 300);
    }
    expect([calls, richText.isValid]).toEqual([['a b'], true]);
  });
});

describe('fonts of a project', () => {
  /** The tables that give widths: A advances by a half, and B by a quarter. */
  function ttf() {
    const words = (...values) => Buffer.from(Uint16Array.from(values).buffer).swap16();
    const tables = {
      head: words(...Array(9).fill(0), 1000),
      hhea: words(...Array(17).fill(0), 3),
      hmtx: words(0, 0, 500, 0, 250, 0),
      cmap: words(0, 1, 3, 1, 0, 12, 4, 32, 0, 4, 0, 0, 0, 66, 0xffff, 0, 65, 0xffff, -64, 1, 0, 0),
    };
    let offset = 12 + 16 * 4;
    const records = Object.entries(tables).flatMap(([tag, { length }]) => [
      Buffer.from(tag),
      words(0, 0, 0, (offset += length) - length, 0, length),
    ]);
    return Buffer.concat([words(1, 0, 4, 0, 0, 0), ...records, ...Object.values(tables)]);
  }

  const glyph = (x) => ({
    rect: { x, y: 0, width: 8, height: 10 },
    xOffset: 1,
    yOffset: 0,
    xAdvance: 12,
  });
  const label = (font, fields) =>
    node(font, {}, [
      component('cc.UITransform'),
      component('cc.Label', {
        _font: asset(`assets/${font}`),
        _isSystemFontUsed: false,
        _fontSize: 20,
        _lineHeight: 30,
        ...fields,
      }),
    ]);

  test('a TTF, a bitmap font and a label atlas size their labels, and a damaged font is reported', async () => {
    const warn = jest.spyOn(console, 'warn').mockImplementation(() => {});
    const _fntConfig = {
      fontSize: 10,
      fontDefDictionary: { 65: glyph(0), 66: glyph(10) },
      kerningDict: { [(65 << 16) | 66]: -2 },
    };
    const project = writeProject({
      'assets/letters.png': png(30, 20),
      'assets/a.ttf': file(ttf(), { importer: 'ttf-font' }),
      'assets/cut.ttf': file(ttf().subarray(0, 90), { importer: 'ttf-font' }),
      'assets/a.fnt': file('', {
        importer: 'bitmap-font',
        userData: { _fntConfig, textureUuid: uuidOf('assets/letters.png') },
      }),
      'assets/a.labelatlas': file('{}', {
        importer: 'label-atlas',
        userData: {
          spriteFrameUuid: uuidOf('assets/letters.png', 'spriteFrame'),
          itemWidth: 10,
          itemHeight: 10,
          startChar: '0',
          fontSize: 10,
        },
      }),
      'assets/main.scene': scene([
        label('a.ttf', { _string: 'AAB', _spacingX: 5 }),
        label('cut.ttf', { _string: '00' }),
        label('a.fnt', { _string: 'AB', _spacingX: 5, _enableOutline: true }),
        label('a.labelatlas', { _string: '05\n3' }),
      ]),
    });
    host = await createTestGame({ project });
    host.step();
    const shown = (name) => [
      find(name).getComponent(Label).font.constructor,
      find(name).width,
      find(name).height,
    ];
    expect(shown('a.ttf')).toEqual([TTFFont, 25, expect.closeTo(37.8)]);
    expect(shown('cut.ttf')[1]).toBeCloseTo(22.24);
    expect(shown('a.fnt')).toEqual([BitmapFont, 2 * (12 - 2 + 1 + 8) + 5, 30]);
    expect(shown('a.labelatlas')).toEqual([LabelAtlas, 40, 60]);
    expect(warn.mock.calls.flat()).toEqual([expect.stringMatching(/cut\.ttf.*damaged/)]);
    warn.mockRestore();

    const text = find('a.ttf').getComponent(Label);
    text.useSystemFont = true;
    host.step();
    expect([text.font, text.node.width]).toEqual([null, expect.closeTo(40.02)]);
  });
});

// The expected values are those of the same labels in a game built by Creator 3.8.
describe('labels of a project', () => {
  beforeAll(() => void (project = writeProject({ 'assets/main.scene': scene([]) })));
  beforeEach(async () => void (host = await createTestGame({ project })));
  let project;

  function laidOut(properties, width = 100, height = 100) {
    const holder = new Node('Text');
    holder.parent = host.scene;
    holder.setContentSize(width, height);
    const label = holder.addComponent(Label);
    Object.assign(label, { fontSize: 30, lineHeight: 34 }, properties).updateRenderData();
    return label;
  }
  const outline = (outlineWidth) => ({ enableOutline: true, outlineWidth });
  const { SHRINK, RESIZE_HEIGHT } = Label.Overflow;

  test.each([
    [{ string: 'H' }, [17, 26, 31, 31, 31]],
    [{ string: 'HHHHHHHH', ...outline(4) }, [10, 17, 22, 22, 24]],
    [{ string: 'HHHHHHHH', ...outline(4), enableWrapText: false }, [9, 15, 21, 17, 10]],
    [{ string: 'H', ...outline(4), enableWrapText: false }, [17, 26, 30, 30, 30]],
  ])('%j shrinks as in Cocos', (properties, fontSizes) => {
    const sizes = [
      [60, 20],
      [100, 30],
      [130, 36],
      [110, 50],
      [70, 70],
    ];
    const labels = sizes.map((size) => laidOut({ overflow: SHRINK, ...properties }, ...size));
    expect(labels.map((label) => label.actualFontSize)).toEqual(fontSizes);
  });

  test('an outline takes no room from wrapped lines', () => {
    const properties = { string: 'HH HH', overflow: RESIZE_HEIGHT, ...outline(6) };
    const heights = [94, 96].map((width) => laidOut(properties, width).node.height);
    expect(heights).toEqual([expect.closeTo(88.84), expect.closeTo(54.84)]);
  });

  test.each([
    [{ isItalic: true }, 63.35, 34],
    [{ spacingX: 5 }, 73.35, 34],
    [outline(4), 91.35, 42],
  ])('the CHAR cache mode with %j is sized like a bitmap font', (properties, ...size) => {
    const { node } = laidOut({ string: 'HEH', cacheMode: Label.CacheMode.CHAR, ...properties });
    expect([node.width, node.height]).toEqual(size.map((each) => expect.closeTo(each, 1)));
  });
});
