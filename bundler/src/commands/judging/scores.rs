//! A heuristic solution's scores, in words.

use crate::judge::{Standing, Total};
use crate::system::terminal::{BAD, BOLD, DIM, GOOD};

pub fn of_case(standing: Standing) -> String {
    format!("score {}{}", standing.score, change(standing))
}

pub fn of_run(total: &Total, cases: usize) -> String {
    let remark = match total.scored {
        scored if scored == cases => change(total.standing),
        scored => format!(" from only {scored} of {cases} cases"),
    };
    let (sum, percent) = (total.standing.score, 100.0 * total.relative);
    format!(
        "{BOLD}Total score {sum}{BOLD:#}{remark}\n  Mean relative score {percent:.2}% {DIM}(of each case's best){DIM:#}"
    )
}

fn change(
    Standing {
        score,
        best,
        is_new_best,
    }: Standing,
) -> String {
    match best {
        None => String::new(),
        Some(best) if best == score => format!(" {DIM}(+0, equal to the best){DIM:#}"),
        Some(best) if is_new_best => format!(" {GOOD}({:+}, a new best){GOOD:#}", score - best),
        Some(best) => format!(" {BAD}({:+}, the best is {best}){BAD:#}", score - best),
    }
}
