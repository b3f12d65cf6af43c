//! A report as one page.

use linstock_report::escape::markup;

use super::Level;
use super::outline::{Block, Figure, Plain, Row, Table};

pub(super) fn page(title: &str, blocks: &[Block<'_>]) -> String {
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>
{}</style>
</head>
<body>
<article class="battle-report">
{}</article>
</body>
</html>
"#,
        markup(title),
        include_str!("page.css"),
        all(blocks)
    )
}

fn all(blocks: &[Block<'_>]) -> String {
    blocks.iter().map(|it| block(it) + "\n").collect()
}

fn block(block: &Block<'_>) -> String {
    match block {
        Block::Heading(level, words) => format!("<h{level}>{}</h{level}>", markup(words)),
        Block::Lead(words) => format!(r#"<p class="lead">{}</p>"#, markup(words)),
        Block::Paragraph(words) => format!("<p>{}</p>", markup(words)),
        Block::Aside(words) => format!(r#"<p class="aside">{}</p>"#, markup(words)),
        Block::List(items) => {
            format!("<ul>\n{}</ul>", items.iter().map(|it| format!("<li>{}</li>\n", markup(it))).collect::<String>())
        }
        Block::Table(it) => table(it),
        Block::Figure(it) => figure(it),
        Block::Section(blocks) => format!("<section>\n{}</section>", all(blocks)),
    }
}

fn figure(Figure { caption, svg, text, .. }: &Figure) -> String {
    let caption =
        if caption.is_empty() { String::new() } else { format!("<figcaption>{}</figcaption>", markup(caption)) };
    match text {
        // The box enlarges a map on a narrow screen, with no script.
        Plain::Map(_) => format!(
            r#"<figure class="map"><label><input type="checkbox"><span>Enlarge</span><span class="view">{svg}</span></label>{caption}</figure>"#
        ),
        _ => format!("<figure>{svg}{caption}</figure>"),
    }
}

fn table(table: &Table) -> String {
    let class = |is_number: bool| if is_number { r#" class="number""# } else { "" };
    let heading =
        |(words, is_number): &(String, bool)| format!(r#"<th scope="col"{}>{}</th>"#, class(*is_number), markup(words));
    let row = |Row { cells, tally }: &Row| {
        let cell = |(at, words): (usize, &String)| match at {
            0 => format!(r#"<th scope="row">{}</th>"#, markup(words)),
            _ => format!("<td{}>{}</td>", class(table.columns[at].1), markup(words)),
        };
        let class = tally.as_ref().map(|it| {
            let level = match it.level {
                Level::Side => "side",
                Level::Brigade => "brigade",
                Level::Unit if it.after == 0 => "unit lost",
                Level::Unit => "unit",
            };
            format!(r#" class="{level} {}""#, ["first", "second"][it.side.index()])
        });
        format!("<tr{}>{}</tr>\n", class.unwrap_or_default(), cells.iter().enumerate().map(cell).collect::<String>())
    };
    format!(
        "<table>\n<thead><tr>{}</tr></thead>\n<tbody>\n{}</tbody>\n</table>",
        table.columns.iter().map(heading).collect::<String>(),
        table.rows.iter().map(row).collect::<String>()
    )
}
