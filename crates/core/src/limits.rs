//! Limits on what a user can supply. Each is far above real use.

/// The most bytes in a table, scenario or script.
pub const FILE_BYTES: usize = 1 << 20;
/// The deepest that lists and maps may nest, in YAML or in a script's values.
pub const NESTING: usize = 32;
/// The most values in a YAML file, once its aliases are expanded.
pub const YAML_VALUES: usize = 100_000;
/// The most dice in one handful.
pub const DICE_PER_THROW: i64 = 10_000;
/// The most sides on a die.
pub const SIDES: i64 = 10_000;
/// The most extra rolls that an exploding die may be limited to.
pub const EXTRA_ROLLS: u32 = 100;
/// The most parts that a handful is put together from.
pub const HANDFUL_PARTS: usize = 500;
/// The most options in one choice.
pub const OPTIONS: usize = 200;
/// The largest size of a whole number in a table, an input or on a die.
pub const WHOLE: i64 = 1_000_000_000;
/// The most values that one input takes in a sweep.
pub const VALUES_PER_INPUT: usize = 100_000;
