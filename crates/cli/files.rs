//! Reading and writing the user's files.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use linstock_core::{Diagnostic, Result, Source, limits, names};

use crate::failure::Outcome;
use crate::{output, warnings};

/// Reads a table, script or scenario, however an editor saved it.
pub(crate) fn read(path: &Path) -> Result<Source> {
    read_up_to(path, limits::FILE_BYTES).inspect(warnings::watch)
}

/// Reads a text of at most `limit` bytes. It reads no further, so an endless file is refused too.
pub(crate) fn read_up_to(path: &Path, limit: usize) -> Result<Source> {
    let name = path.display().to_string();
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| unreadable(path, &error))?;
    if bytes.len() > limit {
        return Err(Diagnostic::new(format!("{name} is larger than the limit of {} MiB", limit >> 20)));
    }
    let (text, ..) = encoding(&bytes).decode(&bytes);
    if text.contains('\0') || text.starts_with("{\\rtf") {
        return Err(Diagnostic::new(format!("{name} is not a plain text file")).hint("save it as plain text, in UTF-8"));
    }
    Ok(Source::new(&name, &text))
}

/// The encoding of a text that has no byte-order mark. Our files are mostly ASCII, so in UTF-16
/// every other byte is mostly zero.
fn encoding(bytes: &[u8]) -> &'static Encoding {
    let mostly_zero = |first| bytes.iter().skip(first).step_by(2).filter(|byte| **byte == 0).count() * 4 > bytes.len();
    match std::str::from_utf8(bytes) {
        _ if mostly_zero(1) => UTF_16LE,
        _ if mostly_zero(0) => UTF_16BE,
        Ok(_) => UTF_8,
        Err(_) => WINDOWS_1252,
    }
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

/// Writes a file whole or not at all, so that a failure leaves the old one as it was.
pub(crate) fn write(path: &Path, text: &str) -> Result<()> {
    replace(path, text).map_err(|error| unwritable(path, &error))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    match &old {
        // A device or a pipe must be written to, not replaced.
        Some(old) if !old.is_file() => return fs::write(path, text),
        Some(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // Made as any new file is, so that it gets the usual permissions and not a temporary file's.
    let mut draft = tempfile::Builder::new().make_in(folder_of(&path), |draft| File::create_new(draft))?;
    draft.write_all(text.as_bytes())?;
    old.map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Why a file cannot be written.
pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    let why = match error.kind() {
        ErrorKind::NotFound => format!("there is no folder {}", folder_of(path).display()),
        _ => reason(error),
    };
    Diagnostic::new(format!("cannot write {}: {why}", path.display()))
}

/// Checks, before the work is done, that a chart or page will not land on a script or table.
pub(crate) fn check_destination(path: &Path) -> Result<()> {
    if has_extension(path, &["rhai", "yaml", "yml", "json"]) && path.exists() {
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

/// Writes a chart or a page, and says so.
pub(crate) fn publish(path: &Path, text: &str) -> Outcome {
    if is_standard_output(path) {
        return output::raw(text);
    }
    write(path, text)?;
    output::aside(format!("wrote {}", path.display()));
    Ok(())
}
