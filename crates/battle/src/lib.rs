//! Whole battles for linstock: journal, undo, saves, rosters and bots.
