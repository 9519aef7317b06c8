//! Tests of the engine alone, with no process and a clock that the test moves.

mod checkpoints;
mod items;
mod link;
mod properties;
mod queue;
mod races;
mod rig;
mod shared_parts;
mod subagents;
mod turn_access;
