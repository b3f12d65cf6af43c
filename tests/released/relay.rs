//! A plugin that is written from the book's C declarations alone, and built by the test that uses it.
//! It writes each message that it hears to standard error, and reads what to say from standard input.

use std::ffi::c_void;
use std::ptr::null_mut;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Port {
    context: *mut c_void,
    send: Option<unsafe extern "C" fn(*mut c_void, *const u8, usize, Port, Port)>,
}

const NONE: Port = Port { context: null_mut(), send: None };
const OURS: Port = Port { context: null_mut(), send: Some(hear) };
const WITH_A_BODY: [&str; 4] = ["{\"subroll\"", "{\"times\"", "{\"repeat\"", "{\"loop\""];

unsafe extern "C" fn hear(_: *mut c_void, message: *const u8, length: usize, back: Port, reply: Port) {
    let heard = String::from_utf8_lossy(std::slice::from_raw_parts(message, length));
    eprint!("{}", format!("host {heard}\n"));
    while reply.send.is_some() {
        let line = std::io::stdin().lines().next().unwrap().unwrap();
        if line.starts_with("{\"Ok\"") || line.starts_with("{\"Err\"") {
            return reply.send.unwrap()(reply.context, line.as_ptr(), line.len(), NONE, NONE);
        }
        let body = if WITH_A_BODY.iter().any(|start| line.starts_with(start)) { OURS } else { NONE };
        back.send.unwrap()(back.context, line.as_ptr(), line.len(), body, OURS);
    }
}

#[no_mangle]
pub extern "C" fn linstock_plugin_version() -> u32 {
    1
}

#[no_mangle]
pub unsafe extern "C" fn linstock_plugin_call(message: *const u8, length: usize, host: Port, reply: Port) {
    hear(null_mut(), message, length, host, reply);
}
