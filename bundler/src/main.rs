fn main() -> std::process::ExitCode {
    cargo_ladder::run()
}
