//! Limits on the spreadsheets that are read. Each is far above any order of battle.

/// The most bytes in one file, as it is saved.
pub const FILE_BYTES: usize = 8 << 20;
/// The most bytes in a workbook once it is unpacked.
pub const UNPACKED_BYTES: usize = 32 << 20;
/// The most cells with something in them, in one file.
pub const FILLED_CELLS: usize = 100_000;
/// The most cells, empty or not, between the corners of the sheets of an xls or ods workbook.
pub const SPANNED_CELLS: usize = 2_000_000;
/// The most faults that are reported at once.
pub const FINDINGS: usize = 100;
