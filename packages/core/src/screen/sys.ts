import { isValid } from '../object/cc-object';
import type { Rect, Size } from '../math';
import { isCocosProject } from '../base/cocos-project';
import { host } from '../base/host';
import type { KeyValueStore } from '../base/host';
import { perGame } from '../base/per-game';
import { refuse } from '../base/strictness';
import { screen } from './view';
import { viewMetrics } from './view-metrics';

const Platform = {
  UNKNOWN: 'UNKNOWN',
  DESKTOP_BROWSER: 'DESKTOP_BROWSER',
  MOBILE_BROWSER: 'MOBILE_BROWSER',
  // Copra never runs on the rest, but scripts compare with them.
  WIN32: 'WIN32',
  MACOS: 'MACOS',
  ANDROID: 'ANDROID',
  IOS: 'IOS',
  WECHAT_GAME: 'WECHAT_GAME',
  BYTEDANCE_MINI_GAME: 'BYTEDANCE_MINI_GAME',
  ALIPAY_MINI_GAME: 'ALIPAY_MINI_GAME',
  BAIDU_MINI_GAME: 'BAIDU_MINI_GAME',
  TAOBAO_MINI_GAME: 'TAOBAO_MINI_GAME',
  OPPO_MINI_GAME: 'OPPO_MINI_GAME',
  VIVO_MINI_GAME: 'VIVO_MINI_GAME',
  XIAOMI_QUICK_GAME: 'XIAOMI_QUICK_GAME',
  HUAWEI_QUICK_GAME: 'HUAWEI_QUICK_GAME',
  OHOS: 'OHOS',
  OPENHARMONY: 'OPENHARMONY',
  EDITOR_PAGE: 'EDITOR_PAGE',
};

const OS = {
  UNKNOWN: 'Unknown',
  IOS: 'iOS',
  ANDROID: 'Android',
  WINDOWS: 'Windows',
  LINUX: 'Linux',
  OSX: 'OS X',
};

const BrowserType = {
  UNKNOWN: 'unknown',
  WECHAT: 'wechat',
  EDGE: 'edge',
  OPERA: 'opera',
  FIREFOX: 'firefox',
  CHROME: 'chrome',
  SAFARI: 'safari',
};

const Language = {
  UNKNOWN: 'unknown',
  ENGLISH: 'en',
  CHINESE: 'zh',
  FRENCH: 'fr',
  ITALIAN: 'it',
  GERMAN: 'de',
  SPANISH: 'es',
  RUSSIAN: 'ru',
  KOREAN: 'ko',
  JAPANESE: 'ja',
  PORTUGUESE: 'pt',
  ARABIC: 'ar',
  HUNGARIAN: 'hu',
  NORWEGIAN: 'no',
  POLISH: 'pl',
  TURKISH: 'tr',
  UKRAINIAN: 'uk',
  ROMANIAN: 'ro',
  BULGARIAN: 'bg',
  HINDI: 'hi',
};

const Feature = {
  INPUT_TOUCH: 'INPUT_TOUCH',
  EVENT_TOUCH: 'EVENT_TOUCH',
  EVENT_MOUSE: 'EVENT_MOUSE',
  EVENT_KEYBOARD: 'EVENT_KEYBOARD',
  EVENT_ACCELEROMETER: 'EVENT_ACCELEROMETER',
  EVENT_GAMEPAD: 'EVENT_GAMEPAD',
};

const NetworkType = { NONE: 0, LAN: 1, WWAN: 2 };

/** The first name whose pattern is in the user agent, which claims to be several things at once. */
function sniff(fallback: string, ...rules: [RegExp, string][]): string {
  const agent = host.navigator?.userAgent ?? '';
  return rules.find(([pattern]) => pattern.test(agent))?.[1] ?? fallback;
}

function hasTouchScreen(): boolean {
  return (host.navigator?.maxTouchPoints ?? 0) > 0;
}

export function createMemoryStore(): KeyValueStore {
  const items = new Map<string, string>();
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(String(key)) ?? null,
    setItem: (key, value) => void items.set(String(key), String(value)),
    removeItem: (key) => void items.delete(String(key)),
    clear: () => items.clear(),
  };
}

const memoryStore = /* @__PURE__ */ perGame(createMemoryStore);

/**
 * Facts about where the game runs. Headless, the system and the browser are `UNKNOWN`. So is the
 * platform, except that a project finds a desktop browser.
 */
export const sys = {
  Platform,
  OS,
  BrowserType,
  Language,
  Feature,
  NetworkType,
  isXR: false as boolean,
  isNative: false as boolean,
  isLittleEndian: true as boolean,
  // Older names, which scripts still compare `platform` and `os` with.
  ...Platform,
  OS_ANDROID: OS.ANDROID,
  OS_IOS: OS.IOS,
  OS_WINDOWS: OS.WINDOWS,
  OS_OSX: OS.OSX,
  LANGUAGE_ENGLISH: Language.ENGLISH,
  LANGUAGE_CHINESE: Language.CHINESE,

  get isBrowser(): boolean {
    return 'document' in host || isCocosProject();
  },

  get isMobile(): boolean {
    return sys.os === OS.IOS || sys.os === OS.ANDROID;
  },

  get platform(): string {
    if (!sys.isBrowser) return Platform.UNKNOWN;
    return sys.isMobile ? Platform.MOBILE_BROWSER : Platform.DESKTOP_BROWSER;
  },

  get os(): string {
    return sniff(
      OS.UNKNOWN,
      [/Android/, OS.ANDROID],
      [/iPhone|iPad|iPod/, OS.IOS],
      [/Windows/, OS.WINDOWS],
      // An iPad calls itself a Mac.
      [/Macintosh/, hasTouchScreen() ? OS.IOS : OS.OSX],
      [/Linux|CrOS/, OS.LINUX],
    );
  },

  get browserType(): string {
    return sniff(
      BrowserType.UNKNOWN,
      [/MicroMessenger/, BrowserType.WECHAT],
      [/Edg/, BrowserType.EDGE],
      [/OPR\//, BrowserType.OPERA],
      [/Firefox|FxiOS/, BrowserType.FIREFOX],
      [/Chrome|CriOS/, BrowserType.CHROME],
      [/Safari/, BrowserType.SAFARI],
    );
  },

  /** The user's language with its region, such as `en-gb`. */
  get languageCode(): string {
    return (host.navigator?.language ?? Language.ENGLISH).toLowerCase();
  },

  /** The user's language, such as `en`. */
  get language(): string {
    return sys.languageCode.split('-')[0];
  },

  get windowPixelResolution(): Size {
    return screen.windowSize;
  },

  /** The browser's storage. Headless, or where it is blocked, one that lasts until the game ends. */
  get localStorage(): KeyValueStore {
    try {
      return ('document' in host && host.localStorage) || memoryStore();
    } catch {
      return memoryStore();
    }
  },

  /** What older scripts read in place of `hasFeature`. */
  get capabilities(): Record<string, boolean> {
    return { webp: true, mouse: true, keyboard: true, touches: hasTouchScreen() };
  },

  hasFeature(feature: string): boolean {
    return feature === Feature.INPUT_TOUCH ? hasTouchScreen() : Object.hasOwn(Feature, feature);
  },

  /** The visible area in design units. Keep the canvas clear of a notch with CSS. */
  getSafeAreaRect(_symmetric?: boolean): Rect {
    return viewMetrics.visible.clone();
  },

  /** Always `LAN`, as in Cocos in a browser. */
  getNetworkType(): number {
    return NetworkType.LAN;
  },

  /** Always 1, as in Cocos in a browser that hides the battery. */
  getBatteryLevel(): number {
    return 1;
  },

  /** Does nothing in a browser, as in Cocos. */
  garbageCollect(): void {},

  isObjectValid(value: unknown): boolean {
    return isValid(value);
  },

  /** The wall clock, in milliseconds. */
  now(): number {
    return Date.now();
  },

  openURL(url: string): void {
    if (host.open) host.open(url);
    else refuse(new Error(`Cannot open ${url}: the game is not running in a browser.`));
  },
};
