//! The `surefoot` command.

fn main() -> std::process::ExitCode {
    surefoot_sandbox::run_command_line()
}
