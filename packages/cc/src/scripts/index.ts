export { COCOS_NAMES } from './cocos-names';
export { evaluateScripts, mapStack } from './evaluate-scripts';
export { GLOBAL_ONLY } from './old-names';
export { installScriptEngine, PARTIAL_NAMESPACES } from './script-engine';
export { createScriptRunner } from './script-runner';
export type { ScriptProgram } from './script-runner';
