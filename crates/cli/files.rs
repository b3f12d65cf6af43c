//! Reading and writing the user's files.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use linstock_core::{Diagnostic, Result, Source, limits, names};
use same_file::Handle;

use crate::failure::Outcome;
use crate::{atomic, output, warnings};

/// Reads a table, script or scenario, however an editor saved it.
pub(crate) fn read(path: &Path) -> Result<Source> {
    read_up_to(path, limits::FILE_BYTES).inspect(warnings::watch)
}

/// Reads a file of at most `limit` bytes. It reads no further, so an endless file is refused too.
pub(crate) fn bytes_up_to(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let name = path.display().to_string();
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| unreadable(path, &error))?;
    if bytes.len() > limit {
        return Err(Diagnostic::new(format!("{name} is larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(bytes)
}

/// Reads a text of at most `limit` bytes.
pub(crate) fn read_up_to(path: &Path, limit: usize) -> Result<Source> {
    let name = path.display().to_string();
    let text = linstock_import::plain_text(&bytes_up_to(path, limit)?).ok_or_else(|| {
        Diagnostic::new(format!("{name} is not a plain text file")).hint("save it as plain text, in UTF-8")
    })?;
    let source = Source::new(&name, &text);
    if source.text().trim().is_empty() {
        source.at(1, 1).warn(Diagnostic::new("the file is empty").hint("save it in your editor first"));
    }
    Ok(source)
}

/// Why a file or folder cannot be read, with its likeliest neighbour if it is not there.
pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    if error.kind() != ErrorKind::NotFound {
        let why = if path.is_dir() { "it is a folder, not a file".to_owned() } else { reason(error) };
        return Diagnostic::new(format!("cannot read {}: {why}", path.display()));
    }
    let fault = Diagnostic::new(format!("cannot find {}: there is no such file", path.display()));
    let neighbours: Vec<String> = entries(folder_of(path)).iter().map(|entry| file_name(entry)).collect();
    let stem = |name: &'_ str| name.split('.').next().unwrap_or_default().to_owned();
    let is_alike = |name: &&String| names::nearest(&stem(&file_name(path)), [stem(name).as_str()]).is_some();
    match names::nearest(&file_name(path), neighbours.iter().filter(is_alike).map(String::as_str)) {
        Some(name) => fault.hint(format!("did you mean {}?", path.with_file_name(name).display())),
        None => fault,
    }
}

/// The system's words, without its error number.
fn reason(error: &io::Error) -> String {
    let words = error.to_string().to_lowercase();
    words.split(" (os error").next().unwrap_or_default().to_owned()
}

/// The folder that a path is in.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The last part of a path.
pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether a path ends in one of these extensions, in any letter case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// What is in a folder, in order of name and without hidden files. A missing folder is empty.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> = all.filter(|path| !file_name(path).starts_with('.')).collect();
    paths.sort();
    paths
}

/// The files in a folder and in the folders within it, each with its path from there.
pub(crate) fn listing(folder: &Path) -> Vec<(String, PathBuf)> {
    let listed = |path: PathBuf| match path.is_dir() {
        true => entries(&path).into_iter().map(|it| (format!("{}/{}", file_name(&path), file_name(&it)), it)).collect(),
        false => vec![(file_name(&path), path)],
    };
    entries(folder).into_iter().flat_map(listed).filter(|(_, path)| !path.is_dir()).collect()
}

/// Writes a file whole or not at all, so that a failure leaves the old one as it was.
pub(crate) fn write(path: &Path, text: &str) -> Result<()> {
    let written = match is_stream(path) {
        true => File::options().append(true).open(path).and_then(|mut stream| stream.write_all(text.as_bytes())),
        false => atomic::replace(path, text),
    };
    written.map_err(|error| unwritable(path, &error))
}

/// Whether a path is a device, a pipe or a file that the shell holds open, which must be written to and not replaced.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|old| !old.is_file())
        || ["/dev/fd", "/proc/self/fd"].iter().any(|folder| path.starts_with(folder))
        || is_file_of(path, Handle::stderr)
}

/// Whether a path leads to the ordinary file that a standard stream was sent to.
fn is_file_of(path: &Path, stream: fn() -> io::Result<Handle>) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|file| stream().is_ok_and(|stream| stream == file))
}

/// Why a file cannot be written.
pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    let why = match error.kind() {
        ErrorKind::NotFound => format!("there is no folder {}", folder_of(path).display()),
        _ => reason(error),
    };
    Diagnostic::new(format!("cannot write {}: {why}", path.display()))
}

/// Checks, before the work is done, that a chart or page will not land on a script, a table or a spreadsheet.
pub(crate) fn check_destination(path: &Path) -> Result<()> {
    if has_extension(path, &["rhai", "yaml", "yml", "json", "csv", "tsv", "xlsx", "xls", "ods"]) && path.exists() {
        return Err(Diagnostic::new(format!("this would overwrite {}", path.display()))
            .hint("name the file to write straight after the option"));
    }
    match folder_of(path).is_dir() {
        true => Ok(()),
        false => Err(unwritable(path, &ErrorKind::NotFound.into())),
    }
}

/// Whether a destination is `-`, which stands for standard output.
pub(crate) fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether what is written to a path comes out on standard output, as with `/dev/stdout`.
fn leads_to_standard_output(path: &Path) -> bool {
    is_standard_output(path) || path == Path::new("/dev/stdout") || is_file_of(path, Handle::stdout)
}

/// Writes a chart or a page, and says so.
pub(crate) fn publish(path: &Path, text: &str) -> Outcome {
    if leads_to_standard_output(path) {
        return output::raw(text);
    }
    let is_file = !is_stream(path);
    write(path, text)?;
    if is_file {
        output::aside(format!("wrote {}", path.display()));
    }
    Ok(())
}

/// Where a file goes that the user will keep and edit.
#[derive(Debug, clap::Args)]
pub(crate) struct KeepArgs {
    /// Write it to a new file, in UTF-8
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl KeepArgs {
    /// Whether the text goes to standard output.
    pub(crate) fn is_printed(&self) -> bool {
        self.output.as_deref().is_none_or(leads_to_standard_output)
    }

    /// Prints the text, or writes it. A file that holds anything else is left alone: it may be an evening's edits.
    pub(crate) fn deliver(&self, text: &str) -> Outcome {
        let path = self.output.as_deref().unwrap_or(Path::new("-"));
        let has_other_text = || {
            path.metadata().is_ok_and(|old| old.len() > 0)
                && !read_up_to(path, text.len()).is_ok_and(|old| old.text() == text)
        };
        if !self.is_printed() && !is_stream(path) && has_other_text() {
            let fault = Diagnostic::new(format!("{} exists already", path.display()));
            return Err(fault.hint("-o never overwrites a file: choose another name, or delete it first").into());
        }
        publish(path, text)
    }
}
