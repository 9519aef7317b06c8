//! Tests of the engine alone, with no process and a clock that the test moves.

mod properties;
