//! The numbers that each engine asks for to draw a frame.
