//! Tables in Markdown, and the figures in them.

use super::lab::{Contender, Cost, medians};
use anyhow::{Context, Result};
use std::{fmt, fs, path::Path};

/// Its lines. The first column is a name, and the others are figures.
pub struct Table(Vec<String>);

impl Table {
    pub fn new(columns: &[&str]) -> Self {
        let rule = format!("| --- |{}", " ---: |".repeat(columns.len() - 1));
        Self(vec![format!("| {} |", columns.join(" | ")), rule])
    }

    pub fn row(&mut self, name: &str, cells: impl IntoIterator<Item = String>) {
        self.0.push(line(name, cells));
    }

    /// Replaces the page's table that has the same columns.
    pub fn replace_in(&self, page: &Path) -> Result<()> {
        let text = fs::read_to_string(page)?;
        let mut lines: Vec<&str> = text.lines().collect();
        let start = lines.iter().position(|line| *line == self.0[0]);
        let start =
            start.with_context(|| format!("{} has no table {}", page.display(), self.0[0]))?;
        let len = lines[start..]
            .iter()
            .take_while(|it| it.starts_with('|'))
            .count();
        lines.splice(start..start + len, self.0.iter().map(String::as_str));
        Ok(fs::write(page, lines.join("\n") + "\n")?)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

fn line(name: &str, cells: impl IntoIterator<Item = String>) -> String {
    format!("| {name} | {} |", Vec::from_iter(cells).join(" | "))
}

/// Starts a table whose rows are printed as they are measured.
pub fn header(title: &str, columns: &[&str]) {
    print!("\n{title}\n\n{}", Table::new(columns));
}

pub fn row(name: &str, cells: impl IntoIterator<Item = String>) {
    println!("{}", line(name, cells));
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
