//! The `geometry` module.
