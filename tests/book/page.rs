//! A page of Markdown, as prose and fenced blocks.

/// A fenced block, with the prose since the last one.
pub(crate) struct Block<'a> {
    pub(crate) prose: &'a str,
    /// What follows the opening fence, such as `rhai,fragment`.
    pub(crate) info: &'a str,
    pub(crate) text: &'a str,
}

impl Block<'_> {
    pub(crate) fn language(&self) -> &str {
        self.info.split(',').next().unwrap_or_default()
    }

    pub(crate) fn is(&self, tag: &str) -> bool {
        self.info.split(',').any(|it| it == tag)
    }

    /// What stands between `lead` and `end` in the paragraph just above.
    pub(crate) fn introduced(&self, lead: &str, end: &str) -> Option<String> {
        let paragraph = self.prose.trim_end().rsplit("\n\n").next()?.replace('\n', " ");
        Some(paragraph.split_once(lead)?.1.split_once(end)?.0.to_owned())
    }
}

/// A page's blocks, and the prose after the last.
pub(crate) fn blocks(mut page: &str) -> (Vec<Block<'_>>, &str) {
    let mut blocks = Vec::new();
    while let Some((prose, rest)) = split_at_fence(page) {
        let (info, rest) = rest.split_once('\n').expect("a block has lines");
        let (text, rest) = split_at_fence(rest).expect("a block is closed");
        blocks.push(Block { prose, info, text });
        page = rest;
    }
    (blocks, page)
}

fn split_at_fence(text: &str) -> Option<(&str, &str)> {
    let (at, _) = text.match_indices("```").find(|(at, _)| *at == 0 || text[..*at].ends_with('\n'))?;
    Some((&text[..at], &text[at + 3..]))
}

/// Where each link or image leads.
pub(crate) fn links(page: &str) -> impl Iterator<Item = &str> {
    page.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0))
}

/// Each command of a console block, and the lines shown under it.
pub(crate) fn commands(block: &str) -> Vec<(&str, Vec<&str>)> {
    let mut commands: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in block.lines() {
        match line.strip_prefix("$ ") {
            Some(command) => commands.push((command, Vec::new())),
            None => commands.last_mut().expect("a console block starts with `$ `").1.push(line),
        }
    }
    commands
}

/// Whether these lines were printed. A line of `…` or `...` stands for any number left out.
pub(crate) fn agrees(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["…" | "...", rest @ ..] => (0..=printed.len()).any(|skipped| agrees(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(&line.trim_end()) && agrees(rest, &printed[1..]),
    }
}

#[test]
fn only_an_ellipsis_leaves_lines_out() {
    let printed = ["a", "b", "a", "c"];
    for shown in [&printed[..], &["…"], &["a", "…"], &["...", "a", "c"], &["a", "…", "b", "…"]] {
        assert!(agrees(shown, &printed), "{shown:?}");
    }
    for shown in [&[][..], &["a", "b"], &["b", "…"], &["…", "b"], &["…", "c", "…", "b", "…"]] {
        assert!(!agrees(shown, &printed), "{shown:?}");
    }
}
