//! One running program, which answers a line with a line, and is never left behind.

use anyhow::{Context, Result, bail, ensure};
use process_wrap::std::{ChildWrapper, CommandWrap};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

/// The longest that a program may take to answer.
const PATIENCE: Duration = Duration::from_secs(10);
/// The time that it has to end by itself, once its input or its output has ended.
const FAREWELL: Duration = Duration::from_millis(500);
/// Bytes. A longer line is no answer.
const LONGEST_LINE: u64 = 1 << 20;

/// Every process that has been started. It is `None` once no more may be.
static STARTED: Mutex<Option<Vec<Weak<Handle>>>> = Mutex::new(Some(Vec::new()));

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every program, with whatever it has started. It is the last thing that the command does.
pub(crate) fn end_all_programs() {
    let mut started = locked(&STARTED);
    let handles: Vec<_> = started.take().iter().flatten().filter_map(Weak::upgrade).collect();
    handles.iter().for_each(|handle| handle.close_input());
    let deadline = Instant::now() + FAREWELL;
    handles.iter().for_each(|handle| _ = handle.end_by(deadline));
}

/// The means to end a process from any thread.
struct Handle {
    /// `None` once it has been ended.
    child: Mutex<Option<Box<dyn ChildWrapper>>>,
    /// The way to the thread that writes its input.
    questions: Mutex<Option<Sender<String>>>,
}

impl Handle {
    fn close_input(&self) {
        locked(&self.questions).take();
    }

    fn has_ended(&self) -> bool {
        locked(&self.child).as_mut().is_none_or(|child| child.try_wait().is_ok_and(|status| status.is_some()))
    }

    /// Kills its whole group at `deadline`, or as soon as it has ended. The status is there if it did so by itself.
    fn end_by(&self, deadline: Instant) -> Option<ExitStatus> {
        let mut slot = locked(&self.child);
        let mut child = slot.take()?;
        let mut status = child.try_wait().ok().flatten();
        while status.is_none() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
            status = child.try_wait().ok().flatten();
        }
        // That fails only if nothing is left to kill.
        _ = child.kill();
        status
    }
}

pub(super) struct Process {
    handle: Arc<Handle>,
    /// The mutex only lets a run be shared between threads.
    answers: Mutex<Receiver<String>>,
    /// The latest line of its standard output.
    pub last_line: Option<String>,
    /// The same of its standard error, once that has ended.
    complaint: Mutex<Receiver<String>>,
}

impl Process {
    pub fn start(program: &str, arguments: &[String]) -> Result<Self> {
        let mut command = CommandWrap::with_new(program, |command| {
            command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut started = locked(&STARTED);
        let started = started.as_mut().context("was stopped")?;
        let mut child = command.spawn().with_context(|| format!("could not be started as `{program}`"))?;
        let pipes = child.stdin().take().zip(child.stdout().take()).zip(child.stderr().take());
        let ((mut input, output), errors) = pipes.context("has no pipes")?;
        let [(questions, asked), (complained, complaint)] = [(); 2].map(|()| mpsc::channel::<String>());
        // Each pipe has a thread, since each may block for ever. A babbler has to wait for its lines to be taken.
        let ((answered, answers), mut output) = (mpsc::sync_channel(1), BufReader::new(output));
        thread::spawn(move || asked.into_iter().try_for_each(|line| input.write_all(line.as_bytes())));
        thread::spawn(move || {
            std::iter::from_fn(|| read_line(&mut output)).try_for_each(|line| answered.send(line))
        });
        thread::spawn(move || complained.send(relay(errors)));
        let handle = Arc::new(Handle { child: Some(child).into(), questions: Some(questions).into() });
        started.retain(|handle| handle.strong_count() > 0);
        started.push(Arc::downgrade(&handle));
        Ok(Self { handle, answers: answers.into(), last_line: None, complaint: complaint.into() })
    }

    /// Writes `line`, and reads one into [`Self::last_line`]. An error says what the program did in place of that.
    pub fn ask(&mut self, line: String) -> Result<()> {
        if self.last_line.is_some()
            && let Ok(unasked) = locked(&self.answers).try_recv()
        {
            self.last_line = Some(unasked);
            bail!("wrote a line that answers nothing (only its standard error is free for that)");
        }
        if let Some(questions) = &*locked(&self.handle.questions) {
            // If nobody takes it, no answer comes either.
            _ = questions.send(line);
        }
        let (answers, deadline) = (locked(&self.answers), Instant::now() + PATIENCE);
        self.last_line = Some(loop {
            match answers.recv_timeout(FAREWELL) {
                Ok(line) => break line,
                // A child of its own may keep the pipe open after it has gone.
                Err(RecvTimeoutError::Timeout) if !self.handle.has_ended() => ensure!(
                    Instant::now() < deadline,
                    "stayed silent for {} s (does it flush its output after each line?)",
                    PATIENCE.as_secs()
                ),
                Err(_) => match self.handle.end_by(Instant::now() + FAREWELL) {
                    Some(status) => bail!("ended early ({status})"),
                    None => bail!("closed its output"),
                },
            }
        });
        Ok(())
    }

    /// Ends it at once, and returns the last line of its standard error.
    pub fn kill(self) -> String {
        self.handle.end_by(Instant::now());
        locked(&self.complaint).recv_timeout(FAREWELL).unwrap_or_default()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.handle.close_input();
        self.handle.end_by(Instant::now() + FAREWELL);
    }
}

/// Shows `errors` to the user, and returns their last line.
fn relay(errors: impl Read) -> String {
    let (mut errors, mut last) = (BufReader::new(errors), String::new());
    while let Some(line) = read_line(&mut errors) {
        _ = writeln!(
            io::stderr(),
            "{}",
            line.replace(|letter: char| letter.is_control() && letter != '\t', " ")
        );
        last = if line.is_empty() { last } else { line };
    }
    last
}

fn read_line(pipe: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    pipe.take(LONGEST_LINE).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
    Some(String::from_utf8_lossy(&bytes).trim_end().to_owned())
}
