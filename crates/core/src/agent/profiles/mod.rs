//! One file for each agent. To add an agent, add a file and list it here.

mod claude_code;
mod claude_desktop;
mod cline;
mod codex;
mod cursor;
mod gemini_cli;
mod goose;
mod opencode;
mod qoder;
mod vscode;
mod windsurf;
mod zed;

pub static PROFILES: &[super::Profile] = &[
    claude_code::PROFILE,
    claude_desktop::PROFILE,
    codex::PROFILE,
    gemini_cli::PROFILE,
    opencode::PROFILE,
    vscode::PROFILE,
    cursor::PROFILE,
    zed::PROFILE,
    windsurf::PROFILE,
    cline::PROFILE,
    goose::PROFILE,
    qoder::PROFILE,
];
