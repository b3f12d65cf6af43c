//! What the script and plugin crates do not offer yet.

pub(crate) mod linstock_script {
    use linstock_core::{Diagnostic, Result, Ruleset, Source};

    pub(crate) fn set_budget(_: std::time::Duration) {}

    pub(crate) fn script(_: &Source) -> Result<Ruleset> {
        Err(Diagnostic::new("scripts are not built yet"))
    }

    pub(crate) fn ruleset(source: &Source, _: &[Source]) -> Result<Ruleset> {
        script(source)
    }
}

pub(crate) mod linstock_plugin {
    pub(crate) fn load(_: &std::path::Path) -> linstock_core::Result<linstock_core::Ruleset> {
        Err(linstock_core::Diagnostic::new("plugins are not built yet"))
    }
}
