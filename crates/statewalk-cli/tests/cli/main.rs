//! The binary, run as a user runs it.

mod answers;
mod compare;
mod cover;
mod drawn;
mod formats;
mod manual;
mod memory;
mod page;
mod published;
mod scaling;
mod shell;
mod solve;
