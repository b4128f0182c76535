// The build constants that Cocos scripts import from 'cc/env'. Copra is always a finished web game.

export const HTML5: boolean = true;
export const BUILD: boolean = true;

export const DEBUG: boolean = false;
export const DEV: boolean = false;
export const EDITOR: boolean = false;
export const EDITOR_NOT_IN_PREVIEW: boolean = false;
export const PREVIEW: boolean = false;
export const TEST: boolean = false;
export const SERVER_MODE: boolean = false;
export const NATIVE: boolean = false;
export const JSB: boolean = false;
export const SUPPORT_JIT: boolean = true;
export const ANDROID: boolean = false;
export const IOS: boolean = false;
export const MAC: boolean = false;
export const WINDOWS: boolean = false;
export const LINUX: boolean = false;
export const OHOS: boolean = false;
export const OPEN_HARMONY: boolean = false;
export const MINIGAME: boolean = false;
export const RUNTIME_BASED: boolean = false;
export const WECHAT: boolean = false;
export const WECHAT_MINI_PROGRAM: boolean = false;
export const BAIDU: boolean = false;
export const XIAOMI: boolean = false;
export const ALIPAY: boolean = false;
export const TAOBAO: boolean = false;
export const TAOBAO_MINIGAME: boolean = false;
export const BYTEDANCE: boolean = false;
export const OPPO: boolean = false;
export const VIVO: boolean = false;
export const HUAWEI: boolean = false;
export const COCOSPLAY: boolean = false;
export const QTT: boolean = false;
export const LINKSURE: boolean = false;
