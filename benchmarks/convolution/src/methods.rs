//! Our own methods against each other, modulo 10^9 + 7.

use crate::race::race;
use crate::timing::{
    contender, duration, instruction_sets, print_header, random, set_name, UNFRIENDLY,
};
use library::convolution::{convolve, convolve_mtt, convolve_ntt, square, Prepared};
use library::simd::InstructionSet;

pub fn table() {
    print_header(&[
        "Vectors",
        "N = M",
        "`convolve_ntt`",
        "`convolve_mtt`",
        "`convolve`",
        "`square`",
        "`Prepared`",
    ]);
    for set in instruction_sets() {
        for log in [6, 10, 14, 17, 19] {
            let (a, b) = (random::<UNFRIENDLY>(1 << log, 1), random(1 << log, 2));
            InstructionSet::limit_to(set);
            let prepared = Prepared::new(&b, a.len());
            let times = race(vec![
                contender(set, || convolve_ntt(&a, &b)),
                contender(set, || convolve_mtt(&a, &b)),
                contender(set, || convolve(&a, &b)),
                contender(set, || square(&a)),
                contender(set, || prepared.convolve(&a)),
            ]);
            let cells: Vec<_> = times.into_iter().map(duration).collect();
            println!("| {} | 2^{log} | {} |", set_name(set), cells.join(" | "));
        }
    }
}
