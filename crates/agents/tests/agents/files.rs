use std::{
    fs::{self, File, Permissions},
    os::unix::fs::{PermissionsExt, symlink},
    path::Path,
    thread,
    time::{Duration, SystemTime},
};

use cuebook_agents::*;
use cuebook_core::{ErrorKind, limits};

use crate::support::*;

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

#[test]
fn a_new_file_is_private_and_an_old_one_keeps_its_mode_and_link() {
    let (computer, claude) = (Computer::new(), agent("claude-code"));
    let (link, real) = (computer.file(claude), computer.at("bin/claude.json"));
    symlink("../bin/claude.json", &link).unwrap();
    computer.publisher.publish(claude).unwrap();
    assert_eq!(mode(&real), 0o600);
    fs::set_permissions(&real, Permissions::from_mode(0o664)).unwrap();
    computer.other("other").publish(claude).unwrap();
    assert!(link.is_symlink() && fs::read_to_string(&real).unwrap().contains("other"));
    assert_eq!(mode(&real), 0o664);
}

#[test]
fn a_read_only_or_utf16_file_is_left_alone() {
    let cursor = agent("cursor");
    let computer = Computer::with(cursor, "{}");
    fs::write(computer.file(cursor), b"\xff\xfe{\0}\0").unwrap();
    assert!(computer.refusal(cursor).contains("not UTF-8"));
    fs::set_permissions(write(&computer.file(cursor), "{}"), Permissions::from_mode(0o444))
        .unwrap();
    assert!(computer.refusal(cursor).contains("read-only"));
    assert_eq!(computer.text(cursor), "{}");
}

#[test]
fn a_file_that_changed_since_the_plan_is_not_overwritten() {
    let cursor = agent("cursor");
    let computer = Computer::with(cursor, "{}");
    let plan = computer.publisher.plan(cursor, Action::Publish).unwrap();
    computer.edit(cursor, "{}", "{ }");
    assert_eq!(computer.publisher.apply(&plan).unwrap_err().kind, ErrorKind::Conflict);
    assert_eq!(computer.text(cursor), "{ }");
}

#[test]
fn backups_are_private_and_bounded() {
    let zed = agent("zed");
    let computer = Computer::with(zed, &lived_in(zed));
    let mut backup = computer.at("none");
    for action in [Action::Publish, Action::Unpublish].repeat(limits::CONFIG_BACKUPS) {
        let before = computer.text(zed);
        let plan = computer.publisher.plan(zed, action).unwrap();
        backup = computer.publisher.apply(&plan).unwrap().unwrap();
        assert_eq!(fs::read_to_string(&backup).unwrap(), before);
    }
    assert_eq!((mode(&backup), mode(&computer.at("backups"))), (0o600, 0o700));
    assert_eq!(fs::read_dir(backup.parent().unwrap()).unwrap().count(), limits::CONFIG_BACKUPS);
}

#[test]
fn clines_lock_is_waited_for_until_it_is_stale() {
    let cline = agent("cline");
    let computer = Computer::with(cline, "{}");
    let lock = computer.file(cline).with_added_extension("lock");
    write(&lock.join("owner.1"), "");
    thread::scope(|scope| {
        let publishing = scope.spawn(|| computer.publisher.publish(cline).is_ok());
        thread::sleep(Duration::from_millis(200));
        assert_eq!(computer.text(cline), "{}");
        File::open(&lock).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        assert!(publishing.join().unwrap());
    });
    assert_eq!(computer.state(cline), State::Published);
    assert_eq!(fs::read_dir(lock.parent().unwrap()).unwrap().count(), 1);
}
