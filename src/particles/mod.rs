//! The `particles` module.
