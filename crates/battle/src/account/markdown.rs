//! A report as Markdown, with tables as GitHub and most blogs write them.
//!
//! Many hosts drop a picture that is embedded in Markdown. So pictures are drawn in text, or are files of their own.

use linstock_report::escape::{clean, markdown as escaped};

use super::Level;
use super::outline::{Block, Figure, Plain, Row, Table};

struct Writer<'a> {
    /// Where pictures go, if they are to be files.
    folder: Option<&'a str>,
    paragraphs: Vec<String>,
    pictures: Vec<(String, String)>,
}

/// The text, and each file that it links to.
pub(super) fn write(blocks: &[Block<'_>], folder: Option<&str>) -> (String, Vec<(String, String)>) {
    let mut writer = Writer { folder, paragraphs: Vec::new(), pictures: Vec::new() };
    blocks.iter().for_each(|block| writer.block(block));
    (writer.paragraphs.join("\n\n") + "\n", writer.pictures)
}

impl Writer<'_> {
    fn block(&mut self, block: &Block<'_>) {
        let paragraph = match block {
            Block::Heading(level, words) => format!("{} {}", "#".repeat(*level), escaped(words)),
            Block::Lead(words) => format!("**{}**", escaped(words)),
            Block::Paragraph(words) => escaped(words),
            Block::Aside(words) => format!("*{}*", escaped(words)),
            Block::List(items) => items.iter().map(|it| format!("- {}", escaped(it))).collect::<Vec<_>>().join("\n"),
            Block::Table(table) => self.table(table),
            Block::Figure(figure) => self.figure(figure),
            Block::Section(blocks) => return blocks.iter().for_each(|block| self.block(block)),
        };
        self.paragraphs.push(paragraph);
    }

    fn figure(&mut self, Figure { name, caption, svg, text }: &Figure) -> String {
        let under = if caption.is_empty() { String::new() } else { format!("\n\n*{}*", escaped(caption)) };
        match (self.folder, text) {
            (Some(folder), _) => {
                self.pictures.push((format!("{name}.svg"), svg.clone()));
                format!("![{}]({}/{name}.svg){under}", name.replace('-', " "), link(folder))
            }
            (None, Plain::Map(text)) => fenced(text) + &under,
            (None, Plain::Key(text)) => fenced(text),
            (None, Plain::Chart(table)) => self.table(table) + &under,
        }
    }

    fn table(&self, Table { columns, rows }: &Table) -> String {
        let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
        let row = |Row { cells, tally }: &Row| {
            let mut cells: Vec<String> = cells.iter().map(|cell| escaped(cell)).collect();
            // A map in text has only tags.
            if let Some(tag) = tally.as_ref().and_then(|it| it.tag.as_ref()).filter(|_| self.folder.is_none()) {
                cells[0] += &format!(" ({})", escaped(tag));
            }
            let stress = match tally.as_ref().map(|it| it.level) {
                Some(Level::Side) => "**",
                Some(Level::Brigade) => "*",
                _ => "",
            };
            line(cells.into_iter().map(|it| if it.is_empty() { it } else { format!("{stress}{it}{stress}") }).collect())
        };
        let headings = line(columns.iter().map(|(heading, _)| escaped(heading)).collect());
        let rule = line(columns.iter().map(|(_, is_number)| if *is_number { "--:" } else { "---" }.into()).collect());
        [headings, rule].into_iter().chain(rows.iter().map(row)).collect::<Vec<_>>().join("\n")
    }
}

/// A block of code, in a fence that nothing in it can close.
fn fenced(text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat((longest + 1).max(3));
    format!("{fence}text\n{}\n{fence}", text.lines().map(clean).collect::<Vec<_>>().join("\n"))
}

/// A folder's path as a link.
fn link(folder: &str) -> String {
    let encoded = |byte: u8| match byte {
        b'\\' => "/".to_owned(),
        _ if byte.is_ascii_alphanumeric() || b"/-._".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    folder.trim_end_matches(['/', '\\']).bytes().map(encoded).collect()
}
