//! Every limit, stated once.

use crate::{Result, bail};

pub const MB: usize = 1024 * 1024;

pub const ITEMS: usize = 100_000;
pub const TEXT_BYTES: usize = 8 * MB;
pub const FILE_BYTES: usize = 32 * MB;
pub const ICON_BYTES: usize = 64 * 1024;
pub const LINKED_FILES: usize = 100_000;
pub const NAME_CHARS: usize = 200;
pub const SUBSCRIPTIONS: usize = 10_000;
pub const URI_BYTES: usize = 4096;
/// Levels of lists and maps in a YAML file.
pub const YAML_DEPTH: usize = 64;
/// MiniJinja charges a unit per instruction and per 64 bytes made, so this bounds memory too.
pub const TEMPLATE_FUEL: u64 = 1_000_000;
/// Several clients never ask for a second page, so a page is as large as they all can read.
pub const PAGE_BYTES: usize = 4 * MB;
/// The TypeScript SDK drops a stdio connection on a longer message.
pub const STDIO_REPLY_BYTES: usize = 10 * MB;
/// Resource reads that a server works on together. Others wait their turn.
pub const READS_AT_ONCE: usize = 4;
/// Large replies to reads that HTTP clients have yet to receive. Past this, more are refused.
pub const UNSENT_REPLY_BYTES: usize = 256 * MB;
/// Set by the protocol.
pub const COMPLETIONS: usize = 100;
/// Kept for each agent's config file.
pub const CONFIG_BACKUPS: usize = 10;
/// The least time between two automatic backups of a workspace.
pub const BACKUP_MINUTES: i64 = 10;
pub const LATEST_BACKUPS: usize = 6;
/// The days whose last backup is kept too.
pub const BACKUP_DAYS: usize = 7;
/// What a workspace's automatic backups may take together, though the latest two always stay.
pub const BACKUP_BYTES: usize = 1024 * MB;
/// The strictest agents allow about 60 characters for a server's name and a tool's together.
pub const SERVER_NAME_CHARS: usize = 40;
pub const MODEL_CONNECT_SECONDS: u64 = 10;
/// A local model may load for minutes before its first word.
pub const MODEL_SILENCE_SECONDS: u64 = 180;
/// How much of an item a model reads to describe it, which fits a small context window.
pub const DESCRIBED_CHARS: usize = 6000;
/// How long a server that is being copied may take to answer. `npx` may download it first.
pub const CAPTURE_SECONDS: u64 = 60;
/// Claude Code's default ceiling on what an MCP tool returns, which is how its model reads.
pub const REPLY_TOKENS: usize = 25_000;
/// More than this are hard to give by position.
pub const REQUIRED_ARGUMENTS: usize = 4;
/// The rows or linked files of one resource whose content the rules read.
pub const LINTED_ENTRIES: usize = 1000;
/// The entries on a page of the model's view.
pub const RANKED: usize = 8;
/// Set by the Agent Skills format and the protocol's skills extension.
pub const SKILL_NAME_CHARS: usize = 64;
pub const SKILL_DESCRIPTION_CHARS: usize = 1024;
pub const SKILL_COMPATIBILITY_CHARS: usize = 500;
pub const SKILL_FILES: usize = 512;
pub const SKILL_BYTES: usize = 16 * MB;
/// What the format advises for SKILL.md.
pub const SKILL_LINES: usize = 500;
/// A larger file of a skill is kept as an upload, rather than copied into every revision.
pub const SKILL_TEXT_BYTES: usize = MB / 2;

pub fn check_skill(files: usize, bytes: u64) -> Result<()> {
    if files > SKILL_FILES {
        bail!(Invalid, "A skill has at most {limit} files", limit = SKILL_FILES);
    }
    if bytes > SKILL_BYTES as u64 {
        bail!(Invalid, "A skill has at most {limit} MB in all", limit = SKILL_BYTES / MB);
    }
    Ok(())
}

pub fn check_text(bytes: usize) -> Result<()> {
    if bytes > TEXT_BYTES {
        bail!(Invalid, "The text is over the limit of {limit} MB", limit = TEXT_BYTES / MB);
    }
    Ok(())
}

pub fn check_uri(uri: &str) -> Result<()> {
    if uri.len() > URI_BYTES {
        bail!(Invalid, "The address is over {limit} bytes long", limit = URI_BYTES);
    }
    Ok(())
}

pub fn check_file(bytes: u64) -> Result<()> {
    if bytes > FILE_BYTES as u64 {
        bail!(Invalid, "The file is over the limit of {limit} MB", limit = FILE_BYTES / MB);
    }
    Ok(())
}
