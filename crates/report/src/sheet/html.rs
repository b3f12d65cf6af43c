//! A sheet as one page of HTML that stands alone, and prints on A4.

use linstock_core::{Label, Procedure, Ruling, Table};

use super::Sheet;
use super::layout::{Entry, Layout};
use crate::describe::{ordinary, rulings_in_play};
use crate::escape::markup;
use crate::situation::amendments;

impl Sheet<'_> {
    /// The sheet as a whole HTML document, with no scripts and nothing to fetch.
    pub fn html(&self) -> String {
        let ruleset = self.book.ruleset();
        let (title, amendments) = (markup(&ruleset.title), amendments(self.book));
        let with = if amendments.is_empty() { String::new() } else { format!("With {}", amendments.join("; ")) };
        let sections = [
            section("House rules", "houses", self.houses.iter().map(|(name, about)| self.house(name, about))),
            section("Sequence", "procedures", ordinary(ruleset).map(|procedure| self.procedure(procedure))),
            section("Tables", "tables", self.tables().map(table)),
            section("Rulings, stand-ins and errata", "rulings", rulings_in_play(ruleset).map(|it| self.ruling(it))),
        ];
        format!(
            r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: quick reference</title>
<style>
{style}</style>
</head>
<body>
<header><h1>{title} <span>quick reference</span></h1><p>{about}</p><p class="house">{with}</p></header>
{sections}<footer>{credit} Made with linstock. A <b>ruling</b> is our reading of an unclear text, and a
<b>stand-in</b> supplies what the text leaves out. A band includes its upper edge.</footer>
</body>
</html>
"#,
            style = include_str!("sheet.css"),
            about = markup(&ruleset.about),
            with = markup(&with),
            sections = sections.concat(),
            credit = markup(&ruleset.credit),
        )
    }

    fn house(&self, name: &linstock_core::Name, about: &str) -> String {
        let changes: String = self.changes(name).iter().map(|change| format!("<li>{}</li>", markup(change))).collect();
        format!("<div><b class=\"house\">{}</b> {}<ul>{changes}</ul></div>", markup(name), markup(about))
    }

    fn procedure(&self, procedure: &Procedure) -> String {
        let steps = procedure.steps.iter().map(|step| {
            let hooks: String = self.hooks(procedure, step).iter().map(|hook| tag(Label::House, hook)).collect();
            format!("<li>{}{hooks}</li>", markup(&step.about))
        });
        let (name, about) = (markup(&procedure.name), markup(&procedure.about));
        format!("<div><h3>{name}</h3><p>{about}</p><ol>{}</ol></div>", steps.collect::<String>())
    }

    fn ruling(&self, ruling: &Ruling) -> String {
        let (name, text) = match self.book.reading(&ruling.name) {
            Some((reading, meaning)) => (format!("{}={reading}", ruling.name), meaning),
            None => (ruling.name.to_string(), &ruling.about),
        };
        let label = if ruling.label == Label::Ruling { String::new() } else { tag(ruling.label, ruling.label.name()) };
        format!("<p><b>{}</b>{label} {}</p>", markup(&name), markup(text))
    }
}

fn section(heading: &str, class: &str, parts: impl Iterator<Item = String>) -> String {
    let parts: String = parts.map(|part| part + "\n").collect();
    if parts.is_empty() {
        parts
    } else {
        format!("<h2>{heading}</h2>\n<section class=\"{class}\">\n{parts}</section>\n")
    }
}

fn tag(label: Label, words: &str) -> String {
    format!(" <span class=\"tag {label}\">{}</span>", markup(words))
}

fn table(table: &Table) -> String {
    let layout = Layout::new(table);
    let label = if table.label == Label::Printed { String::new() } else { tag(table.label, table.label.name()) };
    let mut head = String::new();
    if let Some(across) = &layout.across {
        head += &format!("<tr><td></td><th colspan=\"{}\">{}</th></tr>", layout.headings.len() - 1, markup(across));
    }
    let headings: String = layout.headings.iter().map(|it| format!("<th scope=\"col\">{}</th>", markup(it))).collect();
    let rows = layout.rows.iter().map(|(heading, entries)| {
        format!("<tr><th scope=\"row\">{}</th>{}</tr>\n", markup(heading), entries.iter().map(cell).collect::<String>())
    });
    let notes = layout.notes.iter().map(|(label, note)| format!("<p class=\"{label}\">{}</p>", markup(note)));
    format!(
        "<figure><figcaption>{}{label}</figcaption>\n<table><thead>{head}<tr>{headings}</tr></thead>\n<tbody>\n{}</tbody></table>{}</figure>",
        markup(&table.title),
        rows.collect::<String>(),
        notes.collect::<String>()
    )
}

fn cell(Entry { text, mark }: &Entry) -> String {
    match mark {
        Some((label, sign)) => format!("<td class=\"{label}\">{}{}</td>", markup(text), markup(sign)),
        None => format!("<td>{}</td>", markup(text)),
    }
}
