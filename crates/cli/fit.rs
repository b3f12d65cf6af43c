//! `linstock fit`.

use linstock_engine::Query;
use linstock_report::describe::headline;
use linstock_report::fit::Fitted;
use linstock_report::json;

use crate::failure::Outcome;
use crate::files::KeepArgs;
use crate::odds::TermsArgs;
use crate::progress::Progress;
use crate::rules::RuleArgs;
use crate::subject::SubjectArgs;
use crate::{output, warnings};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    /// The output or the test to fit a table to [default: the procedure's headline]
    #[arg(long, value_name = "OUTPUT")]
    of: Option<String>,
    /// What is rolled on the table: d20, d100, 2d6, d66, or any other one die
    #[arg(long, value_name = "DIE", default_value = "d20")]
    die: String,
    /// Never give a lower result for a higher roll, even if that would come nearer on 2d6
    #[arg(long)]
    in_order: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    terms: TermsArgs,
    #[command(flatten)]
    keep: KeepArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let situation = args.subject.situation(&mut args.rules.read()?)?;
    let query = args.of.as_deref().or(headline(situation.procedure())).into_iter().fold(args.terms.query(), Query::of);
    let odds = {
        let _progress = Progress::spinner("working out the odds");
        situation.odds(&query)?
    };
    let fitted = Fitted::new(&situation, &odds, &args.die, args.in_order)?;
    if !args.keep.is_printed() {
        args.keep.deliver(&fitted.yaml())?;
    }
    match (args.json, args.keep.is_printed()) {
        (true, _) => output::raw(&warnings::onto(json::line(&fitted.json()))),
        (false, true) => output::raw(&fitted.yaml()),
        (false, false) => output::text(&fitted.text(output::width())),
    }
}
