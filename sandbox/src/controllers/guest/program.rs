//! A program as a guest. Each run borrows a process of it, so a hunt has one on each core.

use super::process::{Process, locked};
use super::protocol::{self, Reply, Speaks, Welcome};
use super::{Mover, Question, Report, Said, lasting};
use crate::controllers::{Beginning, Spec};
use crate::record::Spawn;
use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use std::sync::{Arc, Mutex, OnceLock};
use surefoot_controller::glam::DVec3;

/// The most letters of a program's line that a message repeats.
const LONGEST_QUOTE: usize = 200;

struct Program {
    name: &'static str,
    /// Never empty.
    words: Vec<String>,
    /// Processes that no run is using.
    idle: Mutex<Vec<Process>>,
}

/// The 2D and the 3D controller that `command` is. Nothing is started yet.
pub(crate) fn specs_of_program(name: &str, command: &str) -> Result<[&'static Spec; 2]> {
    let words = shlex::split(command).context("its command has a quote that is not closed")?;
    ensure!(!words.is_empty(), "its command is empty");
    let program = lasting(Program { name: lasting(name.to_owned()), words, idle: Mutex::default() });
    let [in_2d, in_3d]: [Said; 2] = [(); 2].map(|()| lasting(OnceLock::new()));
    Ok([
        super::spec_2d(program.name, in_2d, move |beginning| Conversation::begin(program, in_2d, beginning)),
        super::spec_3d(program.name, in_3d, move |beginning| Conversation::begin(program, in_3d, beginning)),
    ])
}

/// One run with a program.
struct Conversation<P: Speaks> {
    program: &'static Program,
    said: Said,
    terrain: Arc<P::Terrain>,
    settings: P::Settings,
    spawn: Spawn,
    hz: f64,
    /// It has answered the `start`.
    process: Option<Process>,
    trouble: Option<String>,
}

impl<P: Speaks> Conversation<P> {
    /// Many runs never make a tick, so the `start` waits for the first, unless the program's claim is still unknown.
    fn begin(program: &'static Program, said: Said, beginning: Beginning<'_, P>) -> Box<dyn Mover<P>> {
        let Beginning { settings, spawn, hz, terrain, .. } = beginning;
        let terrain = Arc::clone(terrain);
        let mut talk = Self { program, said, terrain, settings, spawn, hz, process: None, trouble: None };
        if said.get().is_none() {
            talk.attempt(0, Self::start);
        }
        Box::new(talk)
    }

    fn start(&mut self) -> Result<()> {
        let idle = locked(&self.program.idle).pop();
        let process =
            idle.map_or_else(|| Process::start(&self.program.words[0], &self.program.words[1..]), Ok)?;
        self.process = Some(process);
        let welcome: Welcome = self.ask(P::start(&self.terrain, &self.settings, self.spawn, self.hz)?)?;
        let first = self.said.get_or_init(|| welcome.claim(P::DIMENSIONS));
        ensure!(first.motor == welcome.motor, "changed its `motor` between two runs");
        Ok(())
    }

    fn tick(&mut self, question: Question) -> Result<Report<DVec3>> {
        if self.process.is_none() {
            self.start()?;
        }
        let reply: Reply = self.ask(protocol::tick::<P>(&self.terrain, question, self.hz)?)?;
        reply.report(P::DIMENSIONS).context(NOT_UNDERSTOOD)
    }

    fn ask<T: DeserializeOwned>(&mut self, line: String) -> Result<T> {
        let process = self.process.as_mut().context("is not running")?;
        process.ask(line + "\n")?;
        let answer = process.last_line.as_deref().unwrap_or_default();
        ensure!(
            answer.trim_start().starts_with('{'),
            "{NOT_UNDERSTOOD}: it is no JSON object (only its standard error is free for other text)"
        );
        serde_json::from_str(answer).context(NOT_UNDERSTOOD)
    }

    /// Does `work` for `tick`. If that fails, the process is ended, and the run has its trouble.
    fn attempt<T>(&mut self, tick: usize, work: impl FnOnce(&mut Self) -> Result<T>) -> Option<T> {
        let error = match work(self) {
            Ok(done) => return Some(done),
            Err(error) => error,
        };
        let when = if tick == 0 { "at the start (tick 0)".to_owned() } else { format!("on tick {tick}") };
        let mut trouble = format!("{when}, `{}` {error:#}", self.program.name);
        if let Some(process) = self.process.take() {
            let quote = |line: &str| line.chars().take(LONGEST_QUOTE).collect::<String>();
            trouble += &match process.last_line.as_deref() {
                None => "\n  it had said nothing".to_owned(),
                Some("") => "\n  it last said an empty line".to_owned(),
                Some(line) => format!("\n  it last said: {}", quote(line)),
            };
            let complaint = process.kill();
            trouble.extend(
                (!complaint.is_empty()).then(|| format!("\n  its last error: {}", quote(&complaint))),
            );
        }
        self.trouble = Some(trouble);
        None
    }
}

const NOT_UNDERSTOOD: &str = "gave an answer that is not of protocol 1";

impl<P: Speaks> Mover<P> for Conversation<P> {
    fn answer(&mut self, question: Question, _: &P) -> Option<Report<DVec3>> {
        let is_able = self.trouble.is_none() && self.said.get().is_some_and(|claim| claim.fits);
        is_able.then(|| self.attempt(question.tick, |talk| talk.tick(question)))?
    }

    fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }
}

impl<P: Speaks> Drop for Conversation<P> {
    fn drop(&mut self) {
        locked(&self.program.idle).extend(self.process.take());
    }
}
