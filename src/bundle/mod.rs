//! The single-file packed binary.
