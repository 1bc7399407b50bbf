//! Files to named sprites.

mod decode;
