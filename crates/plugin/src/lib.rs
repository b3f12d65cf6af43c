//! Linstock rulesets as shared libraries: the export macro and the loader.
