use std::{
    fs,
    time::{Duration, SystemTime},
};

use cuebook_core::limits;
use cuebook_workspace::*;

use crate::support::*;

fn backups(f: &Fixture) -> Backups {
    Backups::of(f.workspace.path(), &f.home).unwrap()
}

fn minute(number: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(60 * number)
}

#[test]
fn a_backup_waits_for_a_change_and_for_the_interval() {
    let f = Fixture::new();
    let count_at = |number| {
        backups(&f).make_if_due(minute(number)).unwrap();
        backups(&f).list().unwrap().len()
    };
    assert_eq!([count_at(0), count_at(60)], [1, 1]);
    f.add(prompt("a", "x"));
    assert_eq!([count_at(5), count_at(60)], [1, 2]);
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&backups(&f).folder().metadata().unwrap()) & 0o77,
        0
    );
}

#[test]
fn the_latest_are_kept_and_the_last_of_each_day() {
    let f = Fixture::new();
    for number in 0..30 {
        f.add(prompt(&number.to_string(), "x"));
        backups(&f).make_if_due(minute(number * 8 * 60)).unwrap();
    }
    let all = backups(&f).list().unwrap();
    let kept = Vec::from_iter(all.iter().map(|backup| backup.made_at / (8 * 60 * 60)));
    assert_eq!(kept[..limits::LATEST_BACKUPS], [29, 28, 27, 26, 25, 24]);
    assert_eq!(kept[limits::LATEST_BACKUPS..], [23, 20, 17, 14, 11]);
}

#[cfg(unix)]
#[test]
fn restoring_keeps_what_it_replaces() {
    let f = Fixture::new();
    let id = f.add(prompt("a", "old"));
    backups(&f).make_if_due(minute(0)).unwrap();
    f.save(id, prompt("a", "new"));
    for text in ["old", "new"] {
        backups(&f).restore(&backups(&f).list().unwrap()[0].name).unwrap();
        f.catalog.refresh().unwrap();
        assert_eq!(f.render("a"), text);
    }
}

#[cfg(unix)]
#[test]
fn a_damaged_file_is_neither_backed_up_nor_restored() {
    let f = Fixture::new();
    f.add(prompt("a", "good"));
    backups(&f).make_if_due(minute(0)).unwrap();
    f.add(prompt("b", &"z".repeat(100_000)));
    let mut bytes = fs::read(f.workspace.path()).unwrap();
    let middle = bytes.len() - 60_000;
    bytes[middle..][..8192].fill(0xff);
    fs::write(f.workspace.path(), &bytes).unwrap();

    let refusal = backups(&f).make_if_due(minute(60)).unwrap_err();
    assert!(refusal.to_string().contains("damaged"), "{refusal}");
    let [good] = &backups(&f).list().unwrap()[..] else { panic!() };
    backups(&f).restore(&good.name).unwrap();

    let kept = backups(&f).list().unwrap().remove(0);
    assert_eq!(kept.reason, BackupReason::Damaged);
    assert_eq!(fs::read(backups(&f).folder().join(&kept.name)).unwrap(), bytes);
    assert!(backups(&f).restore(&kept.name).is_err());
    f.catalog.refresh().unwrap();
    assert_eq!(f.render("a"), "good");
}
