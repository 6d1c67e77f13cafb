//! The command line: one file for each command.
//!
//! Results go to stdout, and notices and errors to stderr. An `Err` is bad input or usage.

mod bench;
mod check;
mod destination;
mod hunt;
mod import;
mod junit;
mod list;
mod options;
mod output;
mod pack;
mod progress;
mod reach;
mod render;
mod results;
mod run;
mod scoreboard;
mod signals;
mod sources;
mod trace;
mod window;

use crate::check::Guest;
use crate::controllers::Roster;
use crate::controllers::guest::end_all_programs;
use clap::{Parser, Subcommand};
use std::path::PathBuf;
use std::process::ExitCode;

/// Character controllers for rapier, side by side.
#[derive(Parser)]
#[command(name = "surefoot", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "With no command, SCENE opens in the window.\n\
    Exit codes: 0 done, 1 a check failed or a fault was found, 2 bad input or usage, 3 reach could not decide.")]
struct Arguments {
    /// A scene file, or the name of a bundled scene [default: welcome]
    scene: Option<PathBuf>,
    #[command(flatten)]
    externals: options::Externals,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// List the bundled scenes
    List,
    /// Play a scene's script and compare the controllers
    Run(run::Arguments),
    /// Test scenes against their expectations and the referee
    Check(check::Arguments),
    /// Draw a scene's script to a .png, .svg or .gif, without a display
    Render(render::Arguments),
    /// Turn a Tiled or LDtk level into a scene file
    Import(import::Arguments),
    /// Write a scene as one file that opens anywhere, with its level or its meshes inside
    Pack(pack::Arguments),
    /// Print the JSON Schema of scene files, for editors
    Schema,
    /// Play at random until a controller trips, and shrink each fault to a small scene
    Hunt(hunt::Arguments),
    /// Search for where the player can get to, or for a route to one point
    Reach(reach::Arguments),
    /// Print every controller's scenes passed and faults per million ticks, as Markdown
    Scoreboard(scoreboard::Arguments),
    /// Time one tick of each controller against rapier's own
    Bench(bench::Arguments),
}

/// How a command ended. Its number is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Done = 0,
    BadNews = 1,
    BadInput = 2,
    Undecided = 3,
}

/// Runs the `surefoot` command with this process's arguments.
pub fn run_command_line() -> ExitCode {
    run_command_line_with(&[])
}

/// Runs the `surefoot` command with this process's arguments, and with `guests` beside its own controllers.
///
/// Return it from a `main`. With no arguments that opens the window, which needs the feature `gui`.
pub fn run_command_line_with(guests: &[Guest]) -> ExitCode {
    /// It ends the programs after a panic too.
    struct Host;
    impl Drop for Host {
        fn drop(&mut self) {
            end_all_programs();
        }
    }
    let (arguments, _host) = (Arguments::parse(), Host);
    let status = execute(arguments, guests).unwrap_or_else(|error| {
        // If a signal is ending the command, its programs' silence is no error of theirs.
        drop(output::writing());
        output::error(&error);
        Status::BadInput
    });
    ExitCode::from(status as u8)
}

fn execute(arguments: Arguments, guests: &[Guest]) -> anyhow::Result<Status> {
    signals::catch()?;
    let roster = guests.iter().try_fold(Roster::default(), |roster, guest| roster.with(&[guest.0]))?;
    match arguments.command {
        None => window::execute(arguments.scene.as_deref(), arguments.externals.join(roster)?)?,
        Some(Command::Render(arguments)) => render::execute(&arguments, roster)?,
        Some(Command::Hunt(arguments)) => return hunt::execute(&arguments, roster),
        Some(Command::Reach(arguments)) => return reach::execute(&arguments, roster),
        Some(Command::Scoreboard(arguments)) => scoreboard::execute(&arguments, roster)?,
        Some(Command::Bench(arguments)) => bench::execute(&arguments)?,
        Some(Command::Import(arguments)) => import::execute(&arguments)?,
        Some(Command::Pack(arguments)) => pack::execute(&arguments)?,
        Some(Command::Schema) => output::print_json(&surefoot_scenes::schema())?,
        Some(Command::List) => list::execute()?,
        Some(Command::Run(arguments)) => run::execute(&arguments, roster)?,
        Some(Command::Check(arguments)) => return check::execute(&arguments, roster),
    }
    Ok(Status::Done)
}
