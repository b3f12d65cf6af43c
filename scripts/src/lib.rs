//! The house rules that come with linstock.
