//! Sweeps, comparisons, sheets, tables and folders.

pub(crate) mod charts;
pub(crate) mod fit;
pub(crate) mod folder;
pub(crate) mod grid;
pub(crate) mod reference;

#[cfg(test)]
pub(crate) fn visit_types(visitor: &mut impl ts_rs::TypeVisitor) {
    visitor.visit::<charts::Charted>();
    visitor.visit::<charts::Compared>();
    visitor.visit::<folder::Holding>();
    visitor.visit::<folder::Inspected>();
    visitor.visit::<grid::Gridded>();
    visitor.visit::<fit::Fit>();
    visitor.visit::<reference::Outline>();
}
