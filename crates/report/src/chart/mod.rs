//! Labelled charts as SVG that stands alone.

mod canvas;
mod plot;

use canvas::{Anchor, Canvas, INK, MUTED, Pen, text_width};
use linstock_engine::Situation;

use crate::escape::markup;
use crate::situation::{amendments, settings};

const WIDTH: f64 = 820.0;
const MARGIN: f64 = 24.0;
const NARROWEST: f64 = 240.0;

/// The first seven are Okabe and Ito's, which stay apart under colour blindness.
const COLOURS: [&str; 12] = [
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222", "#7f3c8d", "#8c6d31", "#a3b518",
    "#e7298a", "#7a869a",
];

/// The most series that colour can tell apart.
pub(crate) const MOST_SERIES: usize = COLOURS.len();
/// The most panels in one chart.
pub(crate) const MOST_PANELS: usize = 12;

/// Panels one above another, under a title.
#[derive(Debug)]
pub(crate) struct Chart {
    pub(crate) title: String,
    pub(crate) subtitle: String,
    pub(crate) panels: Vec<Panel>,
    pub(crate) notes: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct Panel {
    pub(crate) title: String,
    pub(crate) across: String,
    pub(crate) up: String,
    /// Whether heights are chances, to be shown as percentages.
    pub(crate) is_chance: bool,
    pub(crate) marks: Marks,
    pub(crate) series: Vec<Series>,
}

#[derive(Debug, Clone)]
pub(crate) enum Marks {
    /// A group of bars for each name. Where names are numbers in order, some may go unlabelled.
    Bars { names: Vec<String>, is_ordered: bool },
    /// Points joined by lines.
    Lines,
    /// A level that holds up to each point from the one before.
    Steps,
}

#[derive(Debug)]
pub(crate) struct Series {
    pub(crate) name: String,
    pub(crate) colour: usize,
    /// A baseline is drawn pale or dashed.
    pub(crate) is_baseline: bool,
    /// A gap is a situation that the rules forbid.
    pub(crate) points: Vec<Option<Point>>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Point {
    /// A number, or the place of a bar's name.
    pub(crate) x: f64,
    pub(crate) y: f64,
    /// A range round it, drawn as a band or a whisker.
    pub(crate) span: Option<(f64, f64)>,
}

impl Series {
    fn colour(&self) -> &'static str {
        COLOURS[self.colour % COLOURS.len()]
    }

    /// A series, after its baseline if it has one. A baseline is drawn without its spans.
    pub(crate) fn sides(
        name: &str,
        colour: usize,
        has_baseline: bool,
        points: impl Fn(bool) -> Vec<Option<Point>>,
    ) -> Vec<Self> {
        if !has_baseline {
            return vec![Self { name: name.to_owned(), colour, is_baseline: false, points: points(false) }];
        }
        let side = |is_baseline| Self {
            name: Self::side_name(name, is_baseline),
            colour,
            is_baseline,
            points: points(is_baseline),
        };
        let mut before = side(true);
        before.points.iter_mut().flatten().for_each(|point| point.span = None);
        vec![before, side(false)]
    }

    /// The name of one side of a house rule's effect on `subject`, which may be empty.
    pub(crate) fn side_name(subject: &str, is_baseline: bool) -> String {
        match (subject, is_baseline) {
            ("", true) => "before house rules".to_owned(),
            ("", false) => "after house rules".to_owned(),
            (_, true) => format!("{subject}, before"),
            (_, false) => format!("{subject}, after"),
        }
    }
}

/// The inputs that do not vary and the rules in force, to go under a title.
pub(crate) fn subtitle(situation: &Situation, varied: &[&str]) -> String {
    let with = amendments(situation.book()).into_iter().map(|amendment| format!("with {amendment}"));
    let [changed, defaults] = settings(situation, varied);
    let parts: Vec<String> = [changed].into_iter().chain(with).chain([defaults]).filter(|it| !it.is_empty()).collect();
    parts.join(" · ")
}

impl Chart {
    pub(crate) fn svg(&self) -> String {
        self.svg_of(WIDTH)
    }

    /// Words keep their size, so a phone gets a narrower plot and not smaller labels.
    pub(crate) fn svg_within(&self, pixels: u16) -> String {
        self.svg_of(f64::from(pixels).clamp(NARROWEST, WIDTH))
    }

    pub(crate) fn svg_of(&self, width: f64) -> String {
        let mut canvas = Canvas::new(width);
        let mut y = canvas.margin() - 4.0;
        y = paragraph(&mut canvas, y, &self.title, Pen { bold: true, ..Pen::new(19.0, INK) });
        y = paragraph(&mut canvas, y, &self.subtitle, Pen::new(12.5, MUTED));
        for panel in self.panels.iter().take(MOST_PANELS) {
            y = paragraph(&mut canvas, y + 12.0, &panel.title, Pen { bold: true, ..Pen::new(14.0, INK) });
            y = legend(&mut canvas, y, panel);
            y = plot::draw(&mut canvas, y + 14.0, panel);
        }
        let left_out = self.panels.len().checked_sub(MOST_PANELS).filter(|count| *count > 0);
        let left_out = left_out.map(|count| format!("{count} further panels are not drawn."));
        for note in self.notes.iter().chain(&left_out) {
            y = paragraph(&mut canvas, y + 2.0, note, Pen::new(11.5, MUTED));
        }
        let height = (y + canvas.margin() - 4.0).ceil();
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif">
<title>{}</title>
<desc>{}</desc>
<rect width="100%" height="100%" fill="white"/>
{}</svg>
"#,
            markup(&self.title),
            markup(&self.subtitle),
            canvas.finish()
        )
    }
}

/// Writes wrapped lines below `y`, and returns where they end.
fn paragraph(canvas: &mut Canvas, mut y: f64, words: &str, pen: Pen) -> f64 {
    let letters = ((canvas.width - 2.0 * canvas.margin()) / pen.letter_width()) as usize;
    let options = textwrap::Options::new(letters).word_splitter(textwrap::WordSplitter::NoHyphenation);
    for line in textwrap::wrap(&crate::escape::clean(words), options).iter().filter(|line| !line.is_empty()) {
        y += pen.size * 1.4;
        canvas.text(canvas.margin(), y - pen.size * 0.3, line, pen, Anchor::Start);
    }
    y
}

fn legend(canvas: &mut Canvas, mut y: f64, panel: &Panel) -> f64 {
    const KEY: f64 = 22.0;
    let pen = Pen::new(12.5, INK);
    let mut x = f64::INFINITY;
    for series in panel.series.iter().filter(|series| !series.name.is_empty()) {
        let name = cut(
            &series.name,
            if canvas.is_narrow() { ((canvas.width - 2.0 * KEY) / pen.letter_width()) as usize } else { 100 },
        );
        let width = KEY + 6.0 + text_width(&name, pen);
        if x + width > canvas.width - canvas.margin() {
            (x, y) = (canvas.margin(), y + 19.0);
        }
        match panel.marks {
            Marks::Bars { .. } => canvas.bar((x + 8.0, y - 14.0), (KEY - 8.0, 12.0), series),
            _ => canvas.curve(&[(x, y - 8.0), (x + KEY, y - 8.0)], series),
        }
        canvas.text(x + KEY + 6.0, y - 4.0, &name, pen, Anchor::Start);
        x += width + 12.0;
    }
    y
}

/// Words cut to about so many letters.
fn cut(words: &str, most: usize) -> String {
    words.chars().take(most).chain(words.chars().nth(most).map(|_| '…')).collect()
}
