//! Working files to start from.

use linstock_core::{Diagnostic, Name, Result, names};

/// The files of something new, under the name that the user gave it.
#[derive(Debug, Clone)]
pub struct Template {
    id: Name,
}

impl Template {
    /// The name must be one that a file, a ruleset and a Rust crate can all have.
    pub fn named(typed: &str) -> Result<Self> {
        let typed = typed.to_lowercase();
        let id = names::kebab(
            [".rhai", ".house", ".d"].iter().fold(typed.as_str(), |name, end| name.strip_suffix(end).unwrap_or(name)),
        );
        let plain = id.chars().all(|letter| letter.is_alphanumeric() || letter == '-');
        if !plain || !id.starts_with(char::is_alphabetic) || id.len() > 60 {
            return Err(Diagnostic::new(format!("`{}` will not do as a name", names::shorten(&typed)))
                .hint("begin with a letter, and use up to 60 letters, digits and hyphens, as in steady-aim"));
        }
        Ok(Self { id })
    }

    /// The name, in `kebab-case`.
    pub fn id(&self) -> &Name {
        &self.id
    }

    /// A text with the name in place of each `{{id}}` and `{{title}}`.
    pub fn fill(&self, text: &str) -> String {
        let capitalised =
            |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect();
        let title = self.id.split('-').map(capitalised).collect::<Vec<String>>().join(" ");
        text.replace("{{id}}", &self.id).replace("{{title}}", &title)
    }

    /// A house rule.
    pub fn house_rule(&self) -> String {
        self.fill(include_str!("../templates/house.rhai"))
    }

    /// A ruleset's table, and its path in the ruleset's folder.
    pub fn table(&self) -> (String, String) {
        ("tables/to-hit.yaml".into(), self.fill(include_str!("../templates/to-hit.yaml")))
    }

    /// The path and text of each file of a ruleset in Rhai and YAML.
    pub fn ruleset(&self) -> Vec<(String, String)> {
        vec![
            (crate::folder::RULESET_SCRIPT.into(), self.fill(include_str!("../templates/ruleset.rhai"))),
            self.table(),
            ("roster.yaml".into(), self.fill(include_str!("../templates/roster.yaml"))),
            ("scenarios/meeting.yaml".into(), self.fill(include_str!("../templates/scenario.yaml"))),
        ]
    }
}
