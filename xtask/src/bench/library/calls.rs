//! Single calls, each in a process of its own.

use super::duration;
use crate::bench::table::Table;
use crate::project::shell;
use anyhow::Result;
use std::path::Path;
use xshell::cmd;

const ROUNDS: usize = 3;
const FRIENDLY: &str = "998244353";
const UNFRIENDLY: &str = "1000000007";

/// A name, a modulus, a length, and the widest vectors to use.
type Call<'a> = (&'a str, &'a str, usize, &'a str);

/// Each call's least CPU seconds, over rounds in which all take turns. `mode` is `first` or `repeat`.
fn race<const N: usize>(subjects: &Path, mode: &str, calls: [Call; N]) -> Result<[f64; N]> {
    let (shell, mut least) = (shell()?, [f64::MAX; N]);
    for _ in 0..ROUNDS {
        for (least, (name, modulus, len, vectors)) in least.iter_mut().zip(calls) {
            let len = len.to_string();
            let seconds =
                cmd!(shell, "{subjects} {mode} {name} {modulus} {len} {vectors}").read()?;
            *least = least.min(seconds.parse()?);
        }
    }
    Ok(least)
}

pub fn peers(subjects: &Path) -> Result<Table> {
    let mut table = Table::new(&[
        "Modulus",
        "Length",
        "`convolve`",
        "With AVX2",
        "Portable",
        "tfhe-ntt",
        "ac-library-rs",
    ]);
    for modulus in [FRIENDLY, UNFRIENDLY] {
        for log in [6, 10, 15, 19] {
            let [ours, narrow, portable] =
                ["all", "avx2", "portable"].map(|it| ("convolve", modulus, 1 << log, it));
            let [tfhe, acl] =
                ["tfhe-ntt", "ac-library-rs"].map(|it| (it, modulus, 1 << log, "all"));
            let times = race(subjects, "repeat", [ours, narrow, portable, tfhe, acl])?;
            table.row(
                modulus,
                [format!("2^{log}")].into_iter().chain(times.map(duration)),
            );
        }
    }
    Ok(table)
}

pub fn methods(subjects: &Path) -> Result<Table> {
    let mut table = Table::new(&[
        "Length",
        "`convolve_ntt`",
        "`convolve_mtt`",
        "`square`",
        "`Prepared`",
    ]);
    for log in [6, 10, 15, 19] {
        let names = [
            "convolve",
            "convolve_ntt",
            "convolve_mtt",
            "square",
            "Prepared",
        ];
        let times = race(
            subjects,
            "repeat",
            names.map(|it| (it, UNFRIENDLY, 1 << log, "all")),
        )?;
        table.row(
            &format!("2^{log}"),
            times[1..].iter().map(|it| format!("{:.2}", it / times[0])),
        );
    }
    Ok(table)
}

pub fn series(subjects: &Path) -> Result<Table> {
    const LEN: usize = 100_000;
    let mut table = Table::new(&[
        "Routine",
        "n",
        "10 n",
        "n, with AVX2",
        "n, modulo 10^9+7",
        "The same, set at run time",
    ]);
    let names = "inverse log exp power sqrt divide taylor_shift kth_term evaluate interpolate product \
                 compose compositional_inverse OnlineConvolution";
    for name in names.split(' ') {
        let calls = [
            (name, FRIENDLY, LEN, "all"),
            (name, FRIENDLY, 10 * LEN, "all"),
            (name, FRIENDLY, LEN, "avx2"),
            (name, UNFRIENDLY, LEN, "all"),
            (name, "run-time", LEN, "all"),
        ];
        table.row(
            &format!("`{name}`"),
            race(subjects, "first", calls)?.map(duration),
        );
    }
    Ok(table)
}

pub fn coins(subjects: &Path) -> Result<Table> {
    let mut table = Table::new(&["m", "`count_winning`", "`count_winning_mtt`"]);
    let call = |name, coins| (name, UNFRIENDLY, coins, "all");
    for coins in [2, 4, 8, 16, 50, 1000] {
        let calls = ["count_winning", "count_winning_mtt"].map(|name| call(name, coins));
        table.row(
            &coins.to_string(),
            race(subjects, "repeat", calls)?.map(duration),
        );
    }
    let [seconds] = race(subjects, "repeat", [call("count_winning_mtt", 100_000)])?;
    table.row("100,000", [String::new(), duration(seconds)]);
    Ok(table)
}

pub fn io(subjects: &Path) -> Result<Table> {
    const LEN: usize = 60_000;
    let mut table = Table::new(&["One residue", "std", "Plain call", "Vector call"]);
    for (row, names) in [
        ("Reading", ["parse", "read_vec", "read_integers"]),
        ("Printing", ["write", "print", "print_integers"]),
    ] {
        let times = race(
            subjects,
            "repeat",
            names.map(|it| (it, FRIENDLY, LEN, "all")),
        )?;
        table.row(row, times.map(|seconds| duration(seconds / LEN as f64)));
    }
    Ok(table)
}
