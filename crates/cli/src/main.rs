//! The `lionshare` program.

fn main() -> std::process::ExitCode {
    lionshare::run(std::env::args_os()).into()
}
