import * as audio from '@copra/audio';
import * as core from '@copra/core';
import * as physics from '@copra/physics';
import * as physics2d from '@copra/physics/2d';
import * as render from '@copra/render';
import * as ui from '@copra/ui';
import * as aliases from './aliases';

/**
 * Lets scripts add any built-in component by name, such as `'cc.Button'` or `'cc.ButtonComponent'`.
 * Going through them here is also what keeps a bundler from dropping those that no script imports.
 */
export function registerBuiltInComponents(): void {
  const { Component, js } = core;
  for (const exports of [core, audio, physics, physics2d, render, ui, aliases]) {
    for (const [name, type] of Object.entries(exports)) {
      if (js.isChildClassOf(type, Component) && !js.getClassByName(`cc.${name}`)) {
        js.setClassAlias(type, `cc.${name}`);
      }
    }
  }
}
