//! Prints the tables of docs/convolution.md. Linux only.
//!
//! Name any of `process`, `fitted`, `released`, `peers`, `methods` and `coins` to get only those tables.

mod coins;
mod fitted;
mod methods;
mod peers;
mod process;
mod race;
mod released;
mod rivals;
mod runner;
mod timing;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    if wanted == ["peer-rows"] {
        return peers::rows();
    }
    let tables: [(&str, fn()); 6] = [
        ("process", process::table),
        ("fitted", fitted::table),
        ("released", released::table),
        ("peers", peers::table),
        ("methods", methods::table),
        ("coins", coins::tables),
    ];
    for name in &wanted {
        assert!(tables.iter().any(|t| t.0 == name), "no table {name:?}");
    }
    for (name, table) in tables {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            table();
            println!();
        }
    }
}
