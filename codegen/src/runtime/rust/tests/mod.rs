//! Tests of what generated code cannot reach.

mod codecs;
mod limits;
