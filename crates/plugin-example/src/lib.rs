//! Grand Empire as a native plugin. Any ruleset crate is exported in the same way.

linstock_plugin::export!(linstock_grand_empire::ruleset);
