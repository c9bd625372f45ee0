//! The `fluid` module.
