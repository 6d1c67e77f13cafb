//! The `surefoot` command.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    surefoot_sandbox::run_command_line()
}

/// A web page calls the library's exports. Naming the library links them in.
#[cfg(target_family = "wasm")]
fn main() {
    use surefoot_sandbox as _;
}
