//! The `linstock` command.

fn main() {}
