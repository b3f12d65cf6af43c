//! Every cell of every table, as the lookup finds it.

#[test]
fn every_cell_is_locked() {
    linstock_testkit::snapshot_tables!(linstock_minimal_chance::ruleset().unwrap());
}
