//! The games, rosters and scenarios that come with linstock.
