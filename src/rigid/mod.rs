//! The `rigid` module.
