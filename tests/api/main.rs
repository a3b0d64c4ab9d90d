//! Tests of the C functions, in one binary so that it links once. `docs/testing.md` has the plan.

mod bad_calls;
mod bad_values;
mod batches;
mod bindings;
mod c_program;
mod explain;
mod fuzz;
mod groups;
mod limits;
mod outlines;
mod perception;
mod scenes;
mod sight;
mod surfaces;
mod threads;
mod volumes;
mod watchers;
mod worlds;
