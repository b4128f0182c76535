import type { Conversion } from '../importer';

/** Cocos saves a hinge's limits and motor in two objects. Copra keeps them on the hinge. */
const GROUPS = {
  limitData: { enabled: '_limitEnabled', lowerLimit: '_lowerLimit', upperLimit: '_upperLimit' },
  motorData: {
    enabled: '_motorEnabled',
    motorVelocity: '_motorVelocity',
    motorForceLimit: '_motorForceLimit',
  },
};

export const convertHinge: Conversion = (hinge, resolve) => {
  for (const [group, fields] of Object.entries(GROUPS)) {
    const data = resolve(hinge[`_${group}`] ?? hinge[group]) ?? {};
    for (const [key, storage] of Object.entries(fields)) {
      const value = data[`_${key}`] ?? data[key];
      if (value !== undefined) hinge[storage] = value;
    }
    Reflect.deleteProperty(hinge, `_${group}`);
    Reflect.deleteProperty(hinge, group);
  }
};
