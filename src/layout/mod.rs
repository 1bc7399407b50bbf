//! The rectangle packer: sizes in, placements out.
