//! The `coupling` module.
