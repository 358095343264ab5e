//! Interleaved CPU timing. It needs only std, so that `programs/beside_release.rs` can include it.

pub type Contender<'a> = Box<dyn FnMut() + 'a>;

fn cpu_seconds() -> f64 {
    const CLOCK_THREAD_CPUTIME_ID: i32 = 3;
    extern "C" {
        fn clock_gettime(clock: i32, time: *mut [i64; 2]) -> i32;
    }
    let mut now = [0; 2];
    // SAFETY: on 64-bit Linux, a `timespec` is two `i64`.
    unsafe { clock_gettime(CLOCK_THREAD_CPUTIME_ID, &mut now) };
    now[0] as f64 + now[1] as f64 * 1e-9
}

fn cpu_seconds_each(work: &mut Contender, repeats: u32) -> f64 {
    let before = cpu_seconds();
    (0..repeats).for_each(|_| work());
    (cpu_seconds() - before) / repeats as f64
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Each contender's median CPU seconds, user and system, over rounds in which all take turns.
pub fn race(mut contenders: Vec<Contender>) -> Vec<f64> {
    let mut times = vec![vec![]; contenders.len()];
    let start = cpu_seconds();
    while times[0].len() < 3 || (times[0].len() < 31 && cpu_seconds() - start < 3.0) {
        for (work, times) in contenders.iter_mut().zip(&mut times) {
            // Short work runs again with warm caches, so often that reading the clock does not count.
            let first = cpu_seconds_each(work, 1);
            times.push(match first < 0.2 {
                true => cpu_seconds_each(work, (1e-3 / first.max(1e-6)) as u32 + 1),
                false => first,
            });
        }
    }
    times.into_iter().map(median).collect()
}
