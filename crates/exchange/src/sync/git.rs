//! The little that sync has to know of git, read from its files. Git itself is never run.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::folder::opens_conflict;

/// What git keeps in its directory until an operation is finished or aborted.
const UNFINISHED: [&str; 3] = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"];
const REBASING: [&str; 2] = ["rebase-merge", "rebase-apply"];

#[derive(Clone, Default, PartialEq)]
pub struct Checkout {
    /// `None` outside git. Every detached commit counts as a branch of its own.
    pub branch: Option<String>,
    /// Git may be changing files this very moment.
    pub is_locked: bool,
    pub is_merging: bool,
    pub is_rebasing: bool,
}

impl Checkout {
    pub fn of(folder: &Path) -> Self {
        let Some(git) = folder.ancestors().find_map(git_directory) else { return Self::default() };
        let has = |name: &str| git.join(name).exists();
        let is_rebasing = REBASING.into_iter().any(has);
        Self {
            branch: fs::read_to_string(git.join("HEAD")).ok().map(|head| head.trim().to_owned()),
            is_locked: has("index.lock"),
            is_merging: is_rebasing || UNFINISHED.into_iter().any(has),
            is_rebasing,
        }
    }
}

/// The top of the checkout that holds `path`.
pub fn checkout_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| git_directory(folder).is_some())
}

/// In a worktree or a submodule, `.git` is a file that names the directory.
fn git_directory(folder: &Path) -> Option<PathBuf> {
    let git = folder.join(".git");
    if git.is_dir() {
        return Some(git);
    }
    Some(folder.join(fs::read_to_string(git).ok()?.strip_prefix("gitdir:")?.trim()))
}

/// A text with conflict markers as the user has it, and as the others do.
pub fn sides(text: &str, is_rebasing: bool) -> Option<[String; 2]> {
    enum Part {
        Shared,
        First,
        Base,
        Second,
    }
    let (mut part, mut sides, mut closing) = (Part::Shared, [String::new(), String::new()], None);
    for line in text.split_inclusive('\n') {
        match part {
            Part::Shared if opens_conflict(line) => part = Part::First,
            Part::First if line.starts_with("|||||||") => part = Part::Base,
            Part::First | Part::Base if line.trim_end() == "=======" => part = Part::Second,
            Part::Second if line.starts_with(">>>>>>> ") => {
                (part, closing) = (Part::Shared, Some(line))
            }
            Part::Shared => sides.iter_mut().for_each(|side| side.push_str(line)),
            Part::First => sides[0].push_str(line),
            Part::Second => sides[1].push_str(line),
            Part::Base => {}
        }
    }
    // Where git replays the user's work on top of the others', theirs comes first.
    if closing?.contains("Stashed changes") || is_rebasing {
        sides.reverse();
    }
    Some(sides)
}

#[cfg(test)]
mod tests {
    #[test]
    fn mine_comes_first_whichever_way_git_merged() {
        let text = "a\n<<<<<<< HEAD\n1\n||||||| base\n0\n=======\n2\n>>>>>>> other\n=======\n";
        let [one, two] = ["a\n1\n=======\n", "a\n2\n=======\n"].map(String::from);
        assert_eq!(super::sides(text, false), Some([one.clone(), two.clone()]));
        assert_eq!(super::sides(text, true), Some([two, one]));
        assert_eq!(super::sides("Title\n=======\n", false), None);
    }
}
