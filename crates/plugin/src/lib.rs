//! Rulesets as shared libraries, over a small versioned C interface.
//!
//! A ruleset crate becomes a plugin with `crate-type = ["cdylib", "rlib"]` and one line:
//!
//! ```
//! # fn ruleset() -> linstock_core::Result<linstock_core::Ruleset> { Ok(linstock_core::Ruleset::new("mine", "Mine")) }
//! linstock_plugin::export!(ruleset);
//! ```
//!
//! A plugin is trusted code: it runs with all of the user's rights, so it is loaded only when named.
//! This is the only crate with `unsafe` in it.

#![allow(unsafe_code, reason = "a C interface cannot be had without it")]

mod abi;
mod guest;
mod loader;
mod sources;

pub use abi::{Port, VERSION};
#[doc(hidden)]
pub use guest::serve;
pub use loader::load;
#[doc(hidden)]
pub use sources::SOURCES;

/// Exports the ruleset that a `fn() -> Result<Ruleset>` builds, as the two symbols of a plugin.
#[macro_export]
macro_rules! export {
    ($ruleset:path) => {
        /// The version of the plugin interface that this library speaks.
        #[unsafe(no_mangle)]
        pub extern "C" fn linstock_plugin_version() -> u32 {
            $crate::VERSION
        }

        /// Answers one message from the host.
        ///
        /// # Safety
        /// The arguments must keep to the plugin interface.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn linstock_plugin_call(
            message: *const u8,
            length: usize,
            host: $crate::Port,
            reply: $crate::Port,
        ) {
            static RULESET: ::std::sync::OnceLock<::linstock_core::Result<::linstock_core::Ruleset>> =
                ::std::sync::OnceLock::new();
            // SAFETY: the caller keeps to the interface, which is all that `serve` asks.
            unsafe { $crate::serve(&|| RULESET.get_or_init($ruleset), message, length, host, reply) }
        }
    };
}
