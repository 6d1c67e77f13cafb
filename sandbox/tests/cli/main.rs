//! The commands, through the real binary.

mod check;
#[cfg(unix)]
mod external;
mod hunt;
mod import;
#[cfg(unix)]
mod losses;
mod reach;
mod run;
mod variants;

use std::fs;
use std::process::Command;
use tempfile::TempDir;

/// A folder of its own to run `surefoot` in.
struct Desk(TempDir);

struct Finished {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().expect("a temporary folder"))
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, text)).expect(name);
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).expect(name)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_surefoot"));
        command.args(shlex::split(arguments).expect("quotes are closed")).current_dir(self.0.path());
        command
    }

    fn run(&self, arguments: &str) -> Finished {
        let output = self.command(arguments).output().expect("the binary starts");
        let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
        Finished { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Finished {
    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).expect("stdout is JSON and nothing else")
    }
}

/// Half a second of standing, then a walk to x = 3 that is expected to end at about `x`.
fn walk(top: &str, x: f64) -> String {
    format!(
        "format = 1\nduration = 1\n{top}\n[character]\nspawn = [0, 0.3]\n[motor]\nground_accel_time = 0\n\
         [[solid]]\nbox = [[-5, -1], [9, 0]]\n[[input]]\nat = 0.5\nx = 1\n[[expect]]\nat = 1\nx = [{}, {}]",
        x - 0.2,
        x + 0.2
    )
}

#[test]
fn list_names_every_bundled_scene() {
    let listed = Desk::new().run("list").exits(0).stdout;
    let names: Vec<_> = listed.lines().skip(1).filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names, surefoot_scenes::bundled().map(|scene| scene.name()).collect::<Vec<_>>());
}

#[test]
fn bad_input_and_usage_exit_2_and_say_why_on_stderr() {
    let desk = Desk::new();
    desk.write("typo.toml", &walk("hertz = 60", 3.0));
    desk.write("long.toml", &walk("", 3.0).replace("duration = 1", "duration = 9000"));
    desk.write("empty/notes.txt", "");
    let cases = [
        ("run typo.toml", "typo.toml:3:1"),
        ("check typo.toml", "`hz`"),
        ("run missing.toml", "missing.toml"),
        ("run crack --controller ray", "rays"),
        ("run crack --hz 0", "from 4 to 10000"),
        ("run crack --hz nan", "from 4 to 10000"),
        ("run long.toml --hz 10000", "over the limit"),
        ("run crack --trace nowhere/trace.csv", "nowhere/trace.csv"),
        ("check --junit typo.toml long.toml", "overwrite"),
        ("check empty", "no .toml scene"),
        ("hunt --shard 3/2", "I at most N"),
        ("hunt crack --controller climb", "cannot run this scene"),
        ("hunt -o typo.toml/findings", "not a folder"),
    ];
    for (arguments, words) in cases {
        let finished = desk.run(arguments).exits(2);
        assert!(finished.stderr.contains(words), "{arguments}: {}", finished.stderr);
        assert_eq!(finished.stdout, "", "{arguments}");
    }
}

#[test]
fn a_closed_pipe_changes_no_exit_code() {
    let desk = Desk::new();
    desk.write("wrong.toml", &walk("", 8.0));
    for (arguments, code) in [("list", 0), ("run crack --json", 0), ("check wrong.toml", 1), ("run none", 2)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = desk.command(arguments).stdout(writer.try_clone().unwrap()).stderr(writer).status();
        assert_eq!(status.unwrap().code(), Some(code), "{arguments}");
    }
}
