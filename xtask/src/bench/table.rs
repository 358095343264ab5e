//! Tables in Markdown, and the figures in them.

use super::lab::{Contender, Cost, medians};
use anyhow::Result;

pub fn header(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |", columns.join(" | "));
    println!("| --- |{}", " ---: |".repeat(columns.len() - 1));
}

pub fn row(name: &str, cells: impl IntoIterator<Item = String>) {
    let cells: Vec<String> = cells.into_iter().collect();
    println!("| {name} | {} |", cells.join(" | "));
}

/// A table of each contender's time, and its ratio to the first one's.
pub fn race(title: &str, rounds: usize, contenders: &[(&str, Contender)]) -> Result<()> {
    let runs: Vec<Contender> = contenders.iter().map(|it| it.1).collect();
    let costs = medians(rounds, &runs)?;
    header(title, &["Command", "Time", "Ratio"]);
    for ((name, _), cost) in contenders.iter().zip(&costs) {
        let ratio = cost.wall.div_duration_f64(costs[0].wall);
        let digits = if ratio < 0.1 { 3 } else { 2 };
        row(name, [milliseconds(cost), format!("{ratio:.digits$}")]);
    }
    Ok(())
}

pub fn milliseconds(cost: &Cost) -> String {
    format!("{} ms", grouped(cost.wall.as_millis() as u64))
}

pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
