//! Tests of runtime behaviour that tests of generated code cannot reach.

mod codecs;
mod limits;
