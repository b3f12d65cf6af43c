//! The one way that a file is written: whole, or not at all.
//!
//! The text goes into a hidden draft in the same folder, which is then renamed. Only a command that is killed in
//! between leaves its draft behind, and a later write clears that away.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::TempPath;

use crate::files::{file_name, folder_of};

const DRAFT: &str = ".linstock-draft";
/// A draft of this age has no command still at work on it.
const ABANDONED: Duration = Duration::from_secs(60);

/// Writes a file that does not exist yet.
pub(crate) fn create(path: &Path, text: &str) -> io::Result<()> {
    write(path, text, None, |draft| draft.persist_noclobber(path).map_err(|failure| failure.error))
}

/// Writes an ordinary file in place of any that is there. It follows a link, and keeps the permissions.
pub(crate) fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(ErrorKind::PermissionDenied.into());
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // Unlike `persist`, this works on Windows while the old file is being read.
    write(&path, text, old.as_ref(), |draft| fs::rename(&draft, &path))
}

fn write(path: &Path, text: &str, old: Option<&Metadata>, put: impl Fn(TempPath) -> io::Result<()>) -> io::Result<()> {
    let (folder, prefix) = (folder_of(path), hidden_name(path));
    clear_drafts(folder, &prefix);
    // Another command that writes the same file may clear this draft away too, but each does so only once.
    let mut tries = 0..100;
    loop {
        // Made as any new file is, so that it gets the usual permissions and not a temporary file's.
        let mut draft =
            tempfile::Builder::new().prefix(&prefix).suffix(DRAFT).make_in(folder, |draft| File::create_new(draft))?;
        old.map_or(Ok(()), |old| inherit(draft.as_file(), old))?;
        draft.as_file_mut().write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        match put(draft.into_temp_path()) {
            Err(error) if error.kind() == ErrorKind::NotFound && tries.next().is_some() => {}
            outcome => return outcome,
        }
    }
}

/// How the names of a file's hidden companions begin. It is cut short to fit any file system.
pub(crate) fn hidden_name(path: &Path) -> String {
    format!(".{}.", file_name(path).chars().take(50).collect::<String>())
}

/// Lets in whoever could use the old file, as far as this user is allowed to.
fn inherit(draft: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    for (owner, group) in {
        use std::os::unix::fs::MetadataExt;
        [(None, Some(old.gid())), (Some(old.uid()), None)]
    } {
        let _ = std::os::unix::fs::fchown(draft, owner, group);
    }
    draft.set_permissions(old.permissions())
}

/// Removes this file's drafts, and the abandoned ones of any other. One that will not go is in nobody's way.
fn clear_drafts(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = file_name(&entry.path());
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if name.starts_with('.') && name.ends_with(DRAFT) && (name.starts_with(prefix) || age() > Some(ABANDONED)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
