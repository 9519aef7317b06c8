/** The reducer's WebAssembly module in base64. `scripts/wasm.js` fills it in; it stays empty if none was built. */
export const encoded: string = '';
