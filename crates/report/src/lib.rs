//! Rolls, odds and sheets of linstock as text, JSON, CSV, SVG and HTML.
