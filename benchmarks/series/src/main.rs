//! Prints the tables of docs/series.md. Linux only.
//!
//! Name `programs` or `routines` to get only that table. A further word keeps the rows whose names
//! contain it.

#[path = "../../../tests/full_bounds/mod.rs"]
mod full_bounds;
mod programs;
mod routines;
mod textbook;
mod usage;

fn main() -> std::io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        [] => {
            programs::table(&[])?;
            println!();
            routines::table(&[]);
        }
        ["programs", ref words @ ..] => programs::table(words)?,
        ["routines", ref words @ ..] => routines::table(words),
        // The benchmark starts itself for these.
        ["call", routine, column] => routines::call(routine, column),
        ["textbook", problem] => textbook::run(problem)?,
        ["measure", program, ref arguments @ ..] => usage::report(program, arguments)?,
        _ => return Err(std::io::Error::other("expected programs or routines")),
    }
    Ok(())
}
