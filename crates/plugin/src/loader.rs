//! The host's side of the interface.

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use libloading::Library;
use linstock_core::{Diagnostic, Fault, Result, Rule, Ruleset};
use serde::de::DeserializeOwned;

use crate::abi::{self, Order, Port, VERSION};

type Version = unsafe extern "C" fn() -> u32;
type Call = unsafe extern "C" fn(*const u8, usize, Port, Port);

/// Loads a native plugin, and so runs its code with all of the user's rights.
pub fn load(path: &Path) -> Result<Ruleset> {
    let named = |fault: Diagnostic| fault.about(path.display());
    let call = open(path).map_err(named)?;
    let mut ruleset: Ruleset = send(call, &Order::Describe, Port::NONE).map_err(named)?;
    for (procedure, declared) in ruleset.procedures.iter_mut().enumerate() {
        for (step, declared) in declared.steps.iter_mut().enumerate() {
            let subject = format!("{}, step {}", path.display(), declared.name);
            declared.rule = Rule::new(move |play| {
                let order = Order::Step { procedure, step, explaining: play.explaining() };
                let crashed =
                    |fault: &Diagnostic| fault.fault() == Fault::Invalid && fault.message().starts_with("the plugin");
                abi::hosting(play, &|host| send(call, &order, host))
                    .map_err(|it| if crashed(&it) { it.about(&subject) } else { it })
            });
        }
    }
    ruleset.validate().map_err(named)?;
    Ok(ruleset)
}

fn open(path: &Path) -> Result<Call> {
    // A full path keeps the system from looking for a library of that name elsewhere.
    let full = path.canonicalize().map_err(|error| Diagnostic::new(format!("cannot open the plugin: {error}")))?;
    let build = "a plugin is a ruleset crate built as a `cdylib` with `linstock_plugin::export!`";
    let not_a_library = |why: &dyn std::fmt::Display| {
        Diagnostic::new(format!("this is not a plugin, nor any shared library for this computer ({why})"))
            .hint(format!("{build}; for a script ruleset, name its folder"))
    };
    if !full.is_file() {
        return Err(not_a_library(&"it is not a file"));
    }
    if is_cut_short(&full) {
        return Err(not_a_library(&"the file is cut short"));
    }
    // SAFETY: the user named this library, and so trusts its start-up code.
    let library = unsafe { Library::new(&full) }.map_err(|error| not_a_library(&error.source().unwrap_or(&error)))?;
    // Never unloaded: its steps, threads and thread-local destructors may outlive any owner.
    let library: &'static Library = Box::leak(Box::new(library));
    let not_a_plugin = |_| Diagnostic::new("this shared library is not a linstock plugin").hint(build);
    // SAFETY: every version of the interface gives this symbol this type.
    let version = unsafe { library.get::<Version>("linstock_plugin_version").map_err(not_a_plugin)?() };
    if version != VERSION {
        let remedy = if version > VERSION { "upgrade linstock" } else { "rebuild the plugin against this linstock" };
        let fault =
            format!("the plugin speaks version {version} of the plugin interface, and this linstock speaks {VERSION}");
        return Err(Diagnostic::new(fault).hint(remedy));
    }
    // SAFETY: this version of the interface gives this symbol this type.
    Ok(*unsafe { library.get::<Call>("linstock_plugin_call") }.map_err(not_a_plugin)?)
}

/// Linux maps a half-copied library without looking at its length, and then crashes on reading it.
/// A 64-bit ELF file ends with its table of sections, so its header tells how long it should be.
fn is_cut_short(path: &Path) -> bool {
    let mut header = [0; 64];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut header).and_then(|()| file.metadata()));
    let number = |at: Range<usize>| header[at].iter().rev().fold(0, |number, byte| number << 8 | u64::from(*byte));
    let end = number(0x28..0x30).saturating_add(number(0x3a..0x3c) * number(0x3c..0x3e));
    header.starts_with(b"\x7fELF\x02\x01") && read.is_ok_and(|file| file.len() < end)
}

fn send<T: DeserializeOwned>(call: Call, order: &Order, host: Port) -> Result<T> {
    // SAFETY: the message and both ports outlive the call.
    abi::ask(order, |message, reply| unsafe { call(message.as_ptr(), message.len(), host, reply) })
}
