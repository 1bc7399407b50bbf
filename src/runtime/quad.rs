//! A frame as four corners, placed by a transform.
