//! The rules and notations, on written-out trees.

mod chains;
mod clauses;
mod control;
mod coordination;
mod factuality;
mod relatives;
mod robustness;
mod time;
mod trees;
mod views;
