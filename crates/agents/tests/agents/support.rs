use std::{
    fs,
    path::{Path, PathBuf},
};

use cuebook_agents::*;
use cuebook_core::agent::{Format, Profile};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub fn agent(id: &str) -> &'static Profile {
    Profile::with_id(id).unwrap()
}

/// A scratch computer with an empty home, a program and a workspace.
pub struct Computer {
    pub root: TempDir,
    pub publisher: Publisher,
}

impl Computer {
    pub fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        let at = |path| root.path().join(path);
        fs::create_dir(at("home")).unwrap();
        let server = Server {
            name: "team".into(),
            command: write(&at("bin/cuebook"), ""),
            workspace: write(&at("team.cuebook"), ""),
            env: Default::default(),
        };
        let environment =
            Environment { os: Os::Linux, home: at("home"), variables: Default::default() };
        let publisher =
            Publisher { environment, server, scope: Scope::User, backups: at("backups") };
        Self { root, publisher }
    }

    pub fn with(profile: &'static Profile, text: &str) -> Self {
        let computer = Self::new();
        write(&computer.file(profile), text);
        computer
    }

    pub fn at(&self, path: &str) -> PathBuf {
        self.root.path().join(path)
    }

    pub fn file(&self, profile: &'static Profile) -> PathBuf {
        self.publisher.status(profile).unwrap().path.unwrap()
    }

    pub fn text(&self, profile: &'static Profile) -> String {
        fs::read_to_string(self.file(profile)).unwrap()
    }

    pub fn edit(&self, profile: &'static Profile, from: &str, to: &str) {
        let text = self.text(profile);
        assert!(text.contains(from), "{text}");
        write(&self.file(profile), &text.replacen(from, to, 1));
    }

    pub fn state(&self, profile: &'static Profile) -> State {
        self.publisher.status(profile).unwrap().state
    }

    pub fn refusal(&self, profile: &'static Profile) -> String {
        self.publisher.publish(profile).err().expect("it was published").to_string()
    }

    /// A publisher for a second workspace.
    pub fn other(&self, name: &str) -> Publisher {
        let mut other = self.publisher.clone();
        other.server.name = name.into();
        other.server.workspace = write(&self.at("other.cuebook"), "");
        other
    }
}

pub fn write(path: &Path, text: &str) -> PathBuf {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
    path.to_owned()
}

/// Settings with another server, named `db`, and comments where the format has them.
pub fn lived_in(profile: &Profile) -> String {
    let json = "{\n\t// mine\n\t\"theme\": \"暗\",\n\t\"KEY\": {\n\t\t\"db\": { \"command\": \"pg\" } // prod\n\t},\n\t\"size\": 1.50\n}\n";
    let text = match profile.config.format {
        Format::Json => json.replace("\t// mine\n", "").replace(" // prod", ""),
        Format::JsonWithComments => json.into(),
        Format::Jsonc => json.replace("1.50", "1.50,"),
        Format::Toml => "# mine\na.x = 1\ntheme = '暗'\na.y = 2\n\n[KEY.db] # prod\ncommand = \"pg\"\n\n[tui]\nsize = 1.50\n# end\n".into(),
        Format::Yaml => "# mine\ntheme: '暗'\nKEY:\n  db: # prod\n    cmd: pg\n    args:\n    - -v\n\n# last\nsize: 1.50\n".into(),
    };
    text.replace("KEY", profile.config.key)
}

/// Whether `text` is `original` with characters added.
pub fn only_adds(original: &str, text: &str) -> bool {
    let mut rest = text.chars();
    original.chars().all(|wanted| rest.any(|found| found == wanted))
}
