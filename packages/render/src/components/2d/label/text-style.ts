import type { Color, Vec2 } from '@copra/core';
import { isCocosProject } from '@copra/core/internal';
import type { Font } from '../../../assets/fonts/font';

export enum HorizontalTextAlignment {
  LEFT = 0,
  CENTER = 1,
  RIGHT = 2,
}

export enum VerticalTextAlignment {
  TOP = 0,
  CENTER = 1,
  BOTTOM = 2,
}

/** What a label does about text that does not fit its node. */
export enum Overflow {
  /** Resizes the node to the text, which breaks only at newlines. */
  NONE = 0,
  /** Cuts the text off at the node's edges. */
  CLAMP = 1,
  /** Makes the text smaller until it fits. */
  SHRINK = 2,
  /** Wraps the text at the node's width, and sets the node's height. */
  RESIZE_HEIGHT = 3,
}

/** How Cocos would store a label's pixels. Copra batches all labels in any mode. */
export enum CacheMode {
  NONE = 0,
  BITMAP = 1,
  /** In a project, the text is laid out like a bitmap font, as in Cocos. */
  CHAR = 2,
}

/** What decides the width of text, beside its size. */
export interface FontStyle {
  readonly font: Font | null;
  readonly useSystemFont: boolean;
  readonly fontFamily: string;
  readonly spacingX: number;
  readonly isBold: boolean;
  readonly isItalic: boolean;
  readonly cacheMode?: CacheMode;
  readonly enableOutline?: boolean;
  readonly outlineWidth?: number;
}

/** A Label's properties, as layout and painting read them. */
export interface TextStyle extends FontStyle {
  readonly string: string;
  readonly color: Readonly<Color>;
  readonly fontSize: number;
  readonly lineHeight: number;
  readonly isUnderline: boolean;
  readonly underlineHeight: number;
  readonly horizontalAlign: HorizontalTextAlignment;
  readonly verticalAlign: VerticalTextAlignment;
  readonly overflow: Overflow;
  readonly enableWrapText: boolean;
  readonly outlineColor: Readonly<Color>;
  readonly enableShadow: boolean;
  readonly shadowColor: Readonly<Color>;
  readonly shadowOffset: Readonly<Vec2>;
  readonly shadowBlur: number;
}

export function isBitmap({ font }: FontStyle): boolean {
  return font?.__build !== undefined;
}

/** Whether Cocos would paint each character alone, with its own outline, and set them in a row. */
export function isLetterwise(style: FontStyle): boolean {
  return style.cacheMode === CacheMode.CHAR && !isBitmap(style) && isCocosProject();
}

/** Whether whole lines are painted, which bold, italic, underline and shadow need. */
export function isLinewise(style: FontStyle): boolean {
  return !isBitmap(style) && !isLetterwise(style);
}

export function outlineOf(style: FontStyle): number {
  return style.enableOutline && !isBitmap(style) ? (style.outlineWidth ?? 0) : 0;
}
