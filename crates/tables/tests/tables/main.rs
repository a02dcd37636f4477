//! Tables and pages.

mod page;
mod table;
