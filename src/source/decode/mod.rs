//! Image files to pixels.
