//! The `soft` module.
