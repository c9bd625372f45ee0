//! The `wasm` module.
