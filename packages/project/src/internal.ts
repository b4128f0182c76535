// For the `copra` command and the jest preset. It is no part of the public API.
export { ignoredFieldsOf } from './importers/ignored-fields';
export { readScripts } from './script-list';
export * from './scripts';
