/**
 * `#reducer` in Node: the Rust reducer behind a replica. Its methods take and give JSON text, and throw an `Error`
 * whose message is the JSON of the core's error. Nothing else under `core` depends on the platform.
 */

export { Reducer } from './native.cjs';
