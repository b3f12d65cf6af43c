//! Limits on what the engine will attempt. Each is far above real use.

/// The most situations in one sweep.
pub const SITUATIONS: usize = 1_000_000;
/// The most trials in one simulation.
pub const TRIALS: u64 = 1_000_000_000;
/// The most dice in one roll of a procedure.
pub const DICE_PER_ROLL: usize = 1_000_000;
/// The most subrolls in one `times`.
pub const TIMES: i64 = 100_000;
/// The most rounds in one roll of a loop.
pub const ROUNDS: usize = 100_000;
/// The most subrolls, rounds and calls in one roll of a procedure.
pub const SUBROLLS_PER_ROLL: usize = 1_000_000;
/// The deepest that subrolls, loops and calls may nest.
pub const DEPTH: usize = 64;
/// The most lines kept in one explanation.
pub const LINES: usize = 10_000;
/// The most different states after a step, in a loop or in a handful, for exact odds.
pub const STATES: usize = 200_000;
/// The most ways through one step or subroll, for exact odds.
pub const PATHS: usize = 2_000_000;
/// The same, where the dice are open-ended and so each way is long.
pub const OPEN_ENDED_PATHS: usize = 125_000;
/// The most memory in one table of exact chances, in bytes.
pub const TABLE_BYTES: usize = 96 << 20;
/// The most memory for merging the rounds of a script's `for` and `while` loops, in bytes.
pub const LOOP_BYTES: usize = 160 << 20;
/// The most arithmetic for one situation's exact odds, in multiplications of machine words.
pub const WORK: u64 = 4_000_000_000;
/// The most positions in working out best play.
pub const POSITIONS: usize = 600_000;
/// The most throws and choices that are retraced to come to them.
pub const RETRACED: usize = 1_500_000;
