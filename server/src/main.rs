//! The `herumon` command.

fn main() -> std::process::ExitCode {
    server::cli::run()
}
