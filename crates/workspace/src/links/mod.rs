//! Files outside the workspace that it serves live, and the bounds on reaching them.

mod access;
mod scan;

pub use self::access::{Access, is_shown, read_file, resolve, symlinks_out_of};
pub(crate) use self::scan::{LinkedFile, Scan};
