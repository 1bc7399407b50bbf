//! Descriptors from and to bytes.
