//! `linstock list`.

use linstock_battle::Scenario;
use linstock_catalogue::{battles, folder, house_rules};
use linstock_core::{Result, Ruleset};
use linstock_engine::Rulebook;
use linstock_report::describe::ordinary;
use linstock_report::{Grid, Text, style};
use serde_json::{Value as Json, json};

use crate::failure::Outcome;
use crate::rules::RuleArgs;
use crate::{files, home, output};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

/// A scenario or a house rule.
struct Item {
    name: String,
    rulesets: Vec<String>,
    about: String,
}

pub(crate) fn run(args: Args) -> Outcome {
    let mut rules = args.rules.read()?;
    rules.load_home_or_warn();
    let books: Vec<Rulebook> =
        rules.catalogue.ids().iter().map(|id| rules.catalogue.rulebook(id)).collect::<Result<_>>()?;
    let scenario =
        |it: battles::Bundled| Item { name: it.name.into(), rulesets: vec![it.ruleset.into()], about: it.title };
    let own = rules.scenarios.iter().map(|source| {
        let (rulesets, about) = match Scenario::read(source) {
            Ok(scenario) => (vec![scenario.ruleset.into()], scenario.title),
            Err(fault) => (Vec::new(), fault.to_string()),
        };
        Item { name: folder::scenario_name(source).into(), rulesets, about }
    });
    let (scenarios, houses): (Vec<Item>, _) =
        (battles::scenarios()?.into_iter().map(scenario).chain(own).collect(), houses());
    if args.json {
        let items = |items: &[Item]| -> Json {
            items.iter().map(|it| json!({"name": it.name, "rulesets": it.rulesets, "about": it.about})).collect()
        };
        let rulesets: Json = books.iter().map(|book| ruleset_json(book.ruleset())).collect();
        return output::json(
            &json!({"rulesets": rulesets, "scenarios": items(&scenarios), "house_rules": items(&houses)}),
        );
    }
    let (mut text, width) = (Text::new(), output::width());
    for ruleset in books.iter().map(Rulebook::ruleset) {
        text.gap();
        text.push(ruleset_text(ruleset, width));
    }
    text.section("Scenarios, for `linstock battle`", items_text(&scenarios, width));
    text.section("House rules, for --house", items_text(&houses, width));
    text.gap();
    let own =
        home::folder().map(|folder| format!(" Your own go in rulesets and house-rules under {}", folder.display()));
    let next =
        format!("`linstock describe RULESET PROCEDURE` shows what a procedure takes.{}", own.unwrap_or_default());
    text.paragraph(Text::styled(style::FAINT, next), 0, width);
    output::text(&text)
}

/// The user's own house rules, then the bundled ones that they do not hide.
fn houses() -> Vec<Item> {
    let own = home::house_rules().into_iter().map(|(name, path)| (name, files::read(&path)));
    let bundled = house_rules().into_iter().map(|house| (house.name.to_owned(), Ok(house.source)));
    let mut items: Vec<Item> = Vec::new();
    for (name, source) in own.chain(bundled) {
        let described = source.and_then(|source| {
            let mut rulesets: Vec<String> =
                linstock_script::house(&source)?.amended().map(|it| it.0.to_string()).collect();
            rulesets.sort();
            rulesets.dedup();
            Ok((rulesets, linstock_script::about(&source).to_owned()))
        });
        let (rulesets, about) = described.unwrap_or_else(|fault| (Vec::new(), format!("broken: {fault}")));
        if items.iter().all(|item| !linstock_core::names::same(&item.name, &name)) {
            items.push(Item { name, rulesets, about });
        }
    }
    items
}

fn ruleset_json(ruleset: &Ruleset) -> Json {
    let procedures: Json = ordinary(ruleset).map(|it| json!({"name": it.name, "about": it.about})).collect();
    json!({"name": ruleset.id, "title": ruleset.title, "about": ruleset.about, "credit": ruleset.credit, "procedures": procedures})
}

fn ruleset_text(ruleset: &Ruleset, width: usize) -> Text {
    let mut text = Text::new();
    text.paragraph(Text::styled(style::STRONG, &ruleset.id).and("  ").and(&ruleset.about), 0, width);
    let mut grid = Grid::new().indent(2).wrap(width);
    ordinary(ruleset)
        .for_each(|it| grid.row([Text::styled(style::NAME, format!("{:10}", it.name)), (&it.about).into()]));
    text.and(grid.text())
}

fn items_text(items: &[Item], width: usize) -> Text {
    let mut grid = Grid::new().indent(2).wrap(width);
    for Item { name, rulesets, about } in items {
        let rulesets = Text::styled(style::FAINT, format!("({})", rulesets.join(", ")).replace("()", ""));
        grid.row([Text::styled(style::NAME, name), Text::from(about).and(" ").and(rulesets)]);
    }
    grid.text()
}
