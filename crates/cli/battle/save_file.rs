//! A battle in its file: read whole, written whole, and changed by one command at a time.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use linstock_battle::{Battle, Driver, Save};
use linstock_catalogue::Catalogue;
use linstock_core::{Diagnostic, Result, Source};
use same_file::Handle;

use crate::progress::Progress;
use crate::{atomic, files};

/// A battle, and the file that it came from.
#[derive(Debug)]
pub(super) struct SaveFile {
    pub(super) driver: Driver,
    path: PathBuf,
    /// What the file held when it was last read or written, unless the battle has gone on without it.
    seen: Option<Seal>,
}

/// A file's length and last bytes. A save ends with a checksum of all that it holds, so this tells one from another
/// without reading either through.
#[derive(Debug, PartialEq, Eq)]
struct Seal(u64, Vec<u8>);

impl Seal {
    const BYTES: usize = 256;

    fn of(text: &str) -> Self {
        Self(text.len() as u64, text.as_bytes()[text.len().saturating_sub(Self::BYTES)..].into())
    }

    fn on(path: &Path) -> io::Result<Self> {
        let (mut file, mut end) = (File::open(path)?, Vec::new());
        let length = file.metadata()?.len();
        file.seek(SeekFrom::Start(length.saturating_sub(Self::BYTES as u64)))?;
        file.take(Self::BYTES as u64).read_to_end(&mut end).map(|_| Self(length, end))
    }
}

impl SaveFile {
    /// Writes a battle to a file that does not exist yet.
    pub(super) fn create(path: &Path, battle: &Battle) -> Result<()> {
        atomic::create(path, &battle.save()).map_err(|error| match path.symlink_metadata() {
            Ok(_) => Diagnostic::new(format!("{} exists already", path.display()))
                .hint("a new battle never overwrites a file: choose another name"),
            Err(_) => files::unwritable(path, &error),
        })
    }

    /// Reading needs no lock, since a save is only ever replaced whole.
    pub(super) fn open(path: &Path) -> Result<Self> {
        // Taken first, so that a change in between is seen later. A pipe has none.
        let seen = path.is_file().then(|| Seal::on(path).ok()).flatten();
        let battle = resume(&files::read_up_to(path, Save::MOST_BYTES)?)?;
        Ok(Self { driver: Driver::new(battle), path: path.to_owned(), seen })
    }

    pub(super) fn battle(&self) -> &Battle {
        self.driver.battle()
    }

    /// Opens a save, changes its battle and writes it back, with no other command in between.
    /// If the change fails, the file is not touched.
    pub(super) fn change<T>(path: &Path, change: impl FnOnce(&mut Driver) -> Result<T>) -> Result<(Self, T)> {
        let lock = Lock::take(path)?;
        let mut save = Self::open(path)?;
        let outcome = save.commit(&lock, change)?;
        Ok((save, outcome))
    }

    /// Catches up with any orders that other commands have given, and says whether there were any.
    pub(super) fn refresh(&mut self) -> Result<bool> {
        let now = Seal::on(&self.path).map_err(|error| files::unreadable(&self.path, &error))?;
        let is_stale = self.seen.as_ref() != Some(&now);
        if is_stale {
            let bots = self.driver.bots();
            *self = Self::open(&self.path)?;
            self.driver.seat(bots);
        }
        Ok(is_stale)
    }

    /// Changes a battle that is already open, unless another command has moved it on.
    pub(super) fn change_if_current<T>(&mut self, change: impl FnOnce(&mut Driver) -> Result<T>) -> Result<Option<T>> {
        let lock = Lock::take(&self.path)?;
        if self.refresh()? { Ok(None) } else { self.commit(&lock, change).map(Some) }
    }

    fn commit<T>(&mut self, _: &Lock, change: impl FnOnce(&mut Driver) -> Result<T>) -> Result<T> {
        let orders = self.battle().journal().len();
        let outcome = change(&mut self.driver).and_then(|outcome| self.write().map(|()| outcome));
        if outcome.is_err() && self.battle().journal().len() != orders {
            self.seen = None;
            self.refresh()?;
        }
        outcome
    }

    fn write(&mut self) -> Result<()> {
        let text = self.driver.save();
        if text.len() > Save::MOST_BYTES {
            return Err(Diagnostic::new(format!("the save would pass its limit of {} MiB", Save::MOST_BYTES >> 20)));
        }
        let seal = Some(Seal::of(text));
        if seal != self.seen {
            atomic::replace(&self.path, text).map_err(|error| files::unwritable(&self.path, &error))?;
            self.seen = seal;
        }
        Ok(())
    }
}

/// The catalogue is the built-in one, since a save carries whatever else it needs.
fn resume(text: &Source) -> Result<Battle> {
    let save = Save::read(text)?;
    Catalogue::new().resume_battle(save).map_err(|fault| fault.about(format!("cannot open {}", text.name())))
}

/// The sole right to change a save, which ends with the process if not before.
///
/// It is a lock on the save itself, so whoever may read the save may take it, and nothing is left behind. On Windows
/// that would keep out readers too, so there it is on a hidden file beside the save, removed when done with.
#[derive(Debug)]
struct Lock {
    path: PathBuf,
    held: Option<Handle>,
}

const IS_BESIDE: bool = cfg!(windows);

impl Lock {
    fn take(save: &Path) -> Result<Self> {
        let real = fs::canonicalize(save).map_err(|error| files::unreadable(save, &error))?;
        if !real.is_file() {
            return Err(files::unreadable(save, &io::Error::other("it is not an ordinary file")));
        }
        let path = if IS_BESIDE { real.with_file_name(atomic::hidden_name(&real) + "lock") } else { real };
        Self::take_at(path).map_err(|error| files::unwritable(save, &error))
    }

    fn take_at(path: PathBuf) -> io::Result<Self> {
        loop {
            // Network folders lock only what is open for writing, and another user's file may be open only to reading.
            let writable = File::options().write(true).create(IS_BESIDE).truncate(false).open(&path);
            let file = writable.or_else(|error| File::open(&path).map_err(|_| error))?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => {
                    let _progress = Progress::spinner("waiting for another command to finish with this battle");
                    file.lock()?;
                }
                Err(TryLockError::Error(error)) => return Err(error),
            }
            // The last holder may have removed or replaced the file that we waited on.
            let held = Handle::from_file(file)?;
            match Handle::from_path(&path) {
                Ok(current) if current == held => return Ok(Self { path, held: Some(held) }),
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if IS_BESIDE {
            // One that stays behind is taken over, and removed, by the next command.
            let _ = fs::remove_file(&self.path);
        } else if let Some(held) = self.held.take().filter(|held| held.as_file().unlock().is_ok()) {
            // Closing a save that has been replaced frees all its pages, for which the next order need not wait.
            let _ = std::thread::Builder::new().spawn(move || drop(held));
        }
    }
}
