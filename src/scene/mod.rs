//! The `scene` module.
