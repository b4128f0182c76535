import type { ImportSupport } from '../importer';

export const uiSupport: ImportSupport = {
  // Each is for the editor alone, or is a leftover that Cocos 3.8 does not read either.
  ignoredFields: {
    'cc.Button': ['_pressColor'],
    'cc.EditBox': ['_useOriginalSize'],
    'cc.Layout': ['_N$layoutType', '_N$padding'],
    'cc.Toggle': ['_toggleGroup'],
    'cc.Widget': ['_lockFlags'],
  },
};
