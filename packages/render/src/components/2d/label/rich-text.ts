import { _decorator, Color, Component, isValid, Node, UITransform, Vec2 } from '@copra/core';
import type { ITouchEvent } from '@copra/core';
import {
  check,
  classNameOf,
  color,
  field,
  fieldChanged,
  flag,
  nonNegative,
  oneOf,
  optional,
  pathOf,
  reportError,
  stored,
  text,
  uiTransformOf,
  warnOnce,
} from '@copra/core/internal';
import type { Font } from '../../../assets/fonts/font';
import { SpriteAtlas } from '../../../assets/sprite-atlas';
import { Sprite } from '../sprite';
import { Label, optionalFont } from './label';
import { labels } from './label-queue';
import { layOutRichText } from './rich-text-layout';
import type { Segment } from './rich-text-layout';
import { CacheMode, HorizontalTextAlignment, VerticalTextAlignment } from './text-style';

/** The names that Cocos gives to the nodes of a rich text. */
const TEXT_NODE = 'RICHTEXT_CHILD';
const PICTURE_NODE = 'RICHTEXT_Image_CHILD';

/**
 * Shows text with tags such as `<b>`, `<color=#f00>` and `<img src='coin'/>`. It makes a child node
 * with a Label or a Sprite for each part, and sizes its own node as soon as a property is assigned.
 */
@_decorator.ccclass('cc.RichText')
@_decorator.executionOrder(110)
@_decorator.requireComponent(UITransform)
export class RichText extends Component {
  static readonly HorizontalAlign = HorizontalTextAlignment;
  static readonly VerticalAlign = VerticalTextAlignment;

  /** The text with its tags. It never becomes HTML. */
  @field(text) string = '<color=#00ff00>Rich</color><color=#0fffff>Text</color>';
  /** The size outside any `size` tag. */
  @field(nonNegative) fontSize = 40;
  /** The colour outside any `color` tag. */
  @field(color) fontColor = new Color(255, 255, 255, 255);
  @field(text) fontFamily = 'Arial';
  /** The height of every line, whatever is in it. 0 follows `fontSize`. */
  @field(nonNegative) lineHeight = 40;
  /** The node's width, at which lines wrap. With 0, the node is as wide as the longest line. */
  @field(nonNegative) maxWidth = 0;
  @field(oneOf(HorizontalTextAlignment)) horizontalAlign = HorizontalTextAlignment.LEFT;
  /** Where text lies within its line. */
  @field(oneOf(VerticalTextAlignment)) verticalAlign = VerticalTextAlignment.TOP;
  /** Has the pictures that `img` tags name. */
  @field(optional(SpriteAtlas, 'SpriteAtlas')) imageAtlas: SpriteAtlas | null = null;
  /** Whether the node takes touches, which `click` attributes need. */
  @field(flag) handleTouchEvent = true;
  /** See `Label.cacheMode`. */
  @field(oneOf(CacheMode)) cacheMode = CacheMode.NONE;

  @stored(optionalFont) protected _font: Font | null = null;
  @stored(flag, 'useSystemFont') protected _isSystemFontUsed = true;

  #segments: readonly Segment[] = [];
  /** One for each segment. */
  #nodes: Node[] = [];
  #running = false;
  readonly #fontWatcher = { markForUpdateRenderData: (): void => this.#rebuild() };

  /** A font asset, which replaces `fontFamily`. Assigning it sets `useSystemFont`. */
  get font(): Font | null {
    return this._font;
  }
  set font(value: Font | null) {
    this._font = check(optionalFont, value, this._font, this, 'font');
    this.useSystemFont = !this._font;
  }

  /** True uses `fontFamily`, even if there is a `font`. */
  get useSystemFont(): boolean {
    return this._isSystemFontUsed;
  }
  set useSystemFont(value: boolean) {
    this._isSystemFontUsed = !!value;
    this.#rebuild();
  }

  /** Removes the parts that were saved or copied along with the node. */
  override onLoad(): void {
    if (!this.getComponent(UITransform)) this.addComponent(UITransform);
    for (const child of this.node.children.slice()) {
      if (child.name === TEXT_NODE || child.name === PICTURE_NODE) discard(child);
    }
  }

  override onEnable(): void {
    this.#running = true;
    this.node.on('anchor-changed', this.#place, this);
    this.node.on('layer-changed', this.#place, this);
    labels().enabled.add(this.#fontWatcher);
    this[fieldChanged]();
  }

  override onDisable(): void {
    this.#running = false;
    this.node.off('anchor-changed', this.#place, this);
    this.node.off('layer-changed', this.#place, this);
    this.node.off('touchend', this._onTouchEnded, this);
    labels().enabled.delete(this.#fontWatcher);
    if (this.node.activeInHierarchy) this.#nodes.splice(0).forEach(discard);
  }

  override onDestroy(): void {
    for (const node of this.#nodes.splice(0)) node.destroy();
  }

  /** @internal */
  [fieldChanged](): void {
    if (!this.#running) return;
    if (this.handleTouchEvent) this.node.on('touchend', this._onTouchEnded, this);
    else this.node.off('touchend', this._onTouchEnded, this);
    this.#rebuild();
  }

  protected _onTouchEnded(event: ITouchEvent): void {
    const location = event?.touch?.getLocation(new Vec2());
    if (!location) return;
    // A label's box reaches into the line above, so the lower line wins.
    let index = this.#nodes.length - 1;
    while (index >= 0 && !uiTransformOf(this.#nodes[index])?.hitTest(location)) index--;
    const { click, param } = this.#segments[index]?.run.style ?? {};
    if (!click) return;
    event.propagationStopped = true;
    for (const component of this.node.components.slice()) {
      const method: unknown = Reflect.get(component, click);
      // Markup may come from a player, so it can call the scripts' own methods only.
      if (typeof method !== 'function' || !isScriptMethod(component, click)) continue;
      try {
        if (component.enabledInHierarchy) method.call(component, event, param);
      } catch (error) {
        reportError(error, this.node, `the click handler ${click}`);
      }
    }
  }

  #rebuild(): void {
    if (!this.#running) return;
    const { segments, width, height } = layOutRichText(this, (src) =>
      warnOnce(`${pathOf(this.node)}: RichText.imageAtlas has no picture named '${src}'.`),
    );
    const old = this.#nodes;
    this.#segments = segments;
    this.#nodes = segments.map((segment, index) => this.#show(segment, index, old[index]));
    for (const [index, node] of old.entries()) if (node !== this.#nodes[index]) discard(node);
    // A listener of the new size may assign the text again.
    this.node.setContentSize(width, height);
    this.#place();
  }

  #show({ run: { style }, text, frame, width, height }: Segment, index: number, old?: Node): Node {
    const name = frame ? PICTURE_NODE : TEXT_NODE;
    const reusable = old && isValid(old, true) && old.parent === this.node && old.name === name;
    const node = reusable ? old : new Node(name);
    node.setAnchorPoint(0, 0);
    if (frame) {
      const sprite = node.getComponent(Sprite) ?? node.addComponent(Sprite);
      sprite.sizeMode = Sprite.SizeMode.CUSTOM;
      sprite.type = Sprite.Type.SLICED;
      sprite.spriteFrame = frame;
      node.setContentSize(width, height);
    } else {
      const label = node.getComponent(Label) ?? node.addComponent(Label);
      label.string = text;
      label.font = this._isSystemFontUsed ? null : this._font;
      label.fontFamily = this.fontFamily;
      label.fontSize = style.size ?? this.fontSize;
      label.lineHeight = this.lineHeight || this.fontSize;
      label.horizontalAlign = HorizontalTextAlignment.LEFT;
      label.verticalAlign = this.verticalAlign;
      label.color = style.color ?? this.fontColor;
      label.isBold = !!style.bold;
      label.isItalic = !!style.italic;
      label.isUnderline = !!style.underline;
      label.enableOutline = !!style.outline;
      if (style.outline) label.outlineColor = style.outline.color as Color;
      if (style.outline) label.outlineWidth = style.outline.width;
      label.updateRenderData();
    }
    // The node's own children are drawn over the text.
    if (!reusable) this.node.insertChild(node, index);
    else if (node.getSiblingIndex() !== index) node.setSiblingIndex(index);
    return node;
  }

  #place(): void {
    const { width, height, anchorX, anchorY, layer } = this.node;
    this.#nodes.forEach((node, index) => {
      if (!node.isValid) return;
      const { x, y } = this.#segments[index];
      node.setPosition(x - anchorX * width, y - anchorY * height);
      node.layer = layer;
    });
  }
}

function isScriptMethod(component: Component, name: string): boolean {
  return !(name in Component.prototype) && !classNameOf(component).startsWith('cc.');
}

function discard(node: Node): void {
  node.removeFromParent();
  node.destroy();
}
