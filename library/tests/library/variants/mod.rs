//! Each form that fitting can give the library: without its first speed-up, its first two, and so on.

pub mod products;

use crate::support::output_of;
use std::{path::Path, process::Command};

fn speed_ups() -> Vec<&'static str> {
    let mut lines = include_str!("../../../Cargo.toml").lines();
    let list = lines.find(|it| it.starts_with("speed-ups")).unwrap();
    list.split('"').skip(1).step_by(2).collect()
}

#[test]
#[ignore = "slow"]
fn every_variant_gives_the_naive_results() {
    let speed_ups = speed_ups();
    // The other tests have the default features, which lack only the first.
    assert!(speed_ups.len() > 2);
    for dropped in 2..=speed_ups.len() {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("variant-{dropped}"));
        let rustc = || {
            let mut rustc = Command::new("rustc");
            rustc.current_dir(env!("CARGO_MANIFEST_DIR"));
            rustc.args(["--edition=2021", "--out-dir"]).arg(&folder);
            rustc
        };
        let features = speed_ups[dropped..].iter();
        output_of(
            rustc()
                .args(["src/lib.rs", "--crate-type=lib", "--crate-name=library"])
                .args(features.map(|it| format!("--cfg=feature={it:?}"))),
        );
        output_of(
            rustc()
                .args(["tests/library/variants/products.rs", "--test"])
                .args(["--extern=library", "-L"])
                .arg(&folder),
        );
        let report = output_of(&mut Command::new(folder.join("products")));
        assert!(report.contains("... ok"), "{report}");
    }
}
