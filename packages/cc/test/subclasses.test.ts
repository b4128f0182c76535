import * as cc from 'cc';

const classes = [...new Set(Object.values(cc))].filter(
  (value) => value?.prototype instanceof cc.Component,
);

/** Cocos has these too, and scripts override them. */
const FROM_COCOS =
  /^_(onTouch|onMouse|onPreDestroy|material|updateBlendFunc|hasNestedViewGroup|toggleContainer|changedState)/;

test('no built-in component has an internal method or getter that a subclass might name', () => {
  const found = new Set();
  for (const Class of classes) {
    for (let at = Class.prototype; at !== Object.prototype; at = Object.getPrototypeOf(at)) {
      for (const [key, { set }] of Object.entries(Object.getOwnPropertyDescriptors(at))) {
        if (/^_[a-z]/.test(key) && !set && !FROM_COCOS.test(key)) found.add(key);
      }
    }
  }
  expect([...found]).toEqual([]);
});

test.each(['_item', '_shape', '_object', '_mask', 'getWorldBounds', 'intersectRay', 'readLens'])(
  'a subclass of any built-in component may have its own %s',
  (name) =>
    expect(classes.filter((Class) => name in new Class()).map(({ name }) => name)).toEqual([]),
);
