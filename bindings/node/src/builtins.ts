/** Node's own modules for code that also loads in a browser, where they are `undefined`. */

export const nodeUrl = globalThis.process?.getBuiltinModule?.('node:url');
export const nodeUtil = globalThis.process?.getBuiltinModule?.('node:util');
