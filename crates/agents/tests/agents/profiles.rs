//! Every profile, on every kind of file.

use std::fs;

use cuebook_agents::*;
use cuebook_core::agent::{Format, PROFILES};

use crate::support::*;

#[test]
fn a_lived_in_or_empty_file_only_gains_the_entry_and_comes_back() {
    for profile in PROFILES {
        let lived_in = lived_in(profile);
        let windows = format!("\u{feff}{}", lived_in.replace('\n', "\r\n"));
        for original in [&lived_in, &windows, lived_in.trim_end(), "", "\n"] {
            let computer = Computer::with(profile, original);
            assert_eq!(computer.state(profile), State::NotPublished);
            computer.publisher.publish(profile).unwrap();
            let published = computer.text(profile);
            assert_eq!(computer.state(profile), State::Published);
            assert!(only_adds(original, &published), "{published}");
            if original == windows {
                assert_eq!(published.matches('\n').count(), published.matches("\r\n").count());
            }
            assert!(computer.publisher.publish(profile).unwrap().hunks.is_empty());
            assert_eq!(computer.text(profile), published);
            computer.publisher.unpublish(profile).unwrap();
            assert_eq!(computer.text(profile), original);
        }
    }
}

#[test]
fn a_missing_file_is_created_and_leaves_no_trace() {
    for profile in PROFILES {
        let computer = Computer::new();
        let other = computer.other("other");
        assert!(computer.publisher.unpublish(profile).unwrap().hunks.is_empty());
        computer.publisher.publish(profile).unwrap();
        other.publish(profile).unwrap();
        computer.publisher.unpublish(profile).unwrap();
        assert_eq!(other.status(profile).unwrap().state, State::Published);
        other.unpublish(profile).unwrap();
        assert_eq!(fs::read_dir(computer.at("home")).unwrap().count(), 0, "{}", profile.id);
    }
}

#[test]
fn a_broken_file_is_left_alone_and_its_line_named() {
    for profile in PROFILES {
        let broken = match profile.config.format {
            Format::Toml => "a = 1\nb = 2\nc = secret\n",
            Format::Yaml => "a: 1\nb: 2\nc: secret: d\n",
            Format::Json => "{\n\"a\": 1\n// secret\n}",
            _ => "{\n\"a\": 1,\n\"c\": secret\n}",
        };
        let computer = Computer::with(profile, broken);
        let state = computer.state(profile);
        assert!(matches!(state, State::Broken { line: Some(3), .. }), "{}: {state:?}", profile.id);
        let refusal = computer.refusal(profile);
        assert!(refusal.contains("Line 3 is not valid") && !refusal.contains("secret"));
        assert!(computer.publisher.unpublish(profile).is_err());
        assert_eq!(computer.text(profile), broken);
    }
}

#[test]
fn unpublishing_keeps_what_others_wrote_meanwhile() {
    for profile in PROFILES {
        let computer = Computer::with(profile, &lived_in(profile));
        computer.publisher.publish(profile).unwrap();
        computer.edit(profile, "暗", "light");
        computer.publisher.unpublish(profile).unwrap();
        assert_eq!(computer.text(profile), lived_in(profile).replace("暗", "light"));
    }
}

#[test]
fn somebody_elses_entry_is_never_touched() {
    for profile in PROFILES {
        let computer = Computer::with(profile, &lived_in(profile));
        computer.publisher.publish(profile).unwrap();
        let published = computer.text(profile);
        for (name, why) in [("db", "Another server is named"), ("team", "serves another workspace")]
        {
            let other = computer.other(name);
            assert!(matches!(other.status(profile).unwrap().state, State::Taken { .. }));
            assert!(other.publish(profile).err().unwrap().to_string().contains(why));
            other.unpublish(profile).unwrap();
            assert_eq!(computer.text(profile), published);
        }
    }
}

#[test]
fn a_stale_entry_is_mended_in_place() {
    for profile in PROFILES {
        let mut computer = Computer::with(profile, &lived_in(profile));
        computer.publisher.publish(profile).unwrap();
        let published = computer.text(profile);
        let (command, workspace) = (computer.at("bin/cuebook.new"), computer.at("new.cuebook"));
        let server = &mut computer.publisher.server;
        fs::rename(std::mem::replace(&mut server.command, command), &server.command).unwrap();
        fs::rename(std::mem::replace(&mut server.workspace, workspace), &server.workspace).unwrap();
        assert!(matches!(computer.state(profile), State::Stale { .. }));
        computer.publisher.publish(profile).unwrap();
        let moved =
            published.replace("bin/cuebook", "bin/cuebook.new").replace("team.cue", "new.cue");
        assert_eq!(computer.text(profile), moved);

        for name in ["A", "B"] {
            computer.publisher.server.env.insert(name.into(), "1".into());
            assert!(matches!(computer.state(profile), State::Stale { .. }));
            computer.publisher.publish(profile).unwrap();
            assert_eq!(computer.state(profile), State::Published);
        }
        computer.publisher.unpublish(profile).unwrap();
        assert_eq!(computer.text(profile), lived_in(profile));
    }
}
