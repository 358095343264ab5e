use crate::package::{Package, manifest, output_of};

fn licensed(fields: &str) -> Package {
    let package = Package::with_library("pub fn value() -> u8 { 1 }");
    package.write("lib/Cargo.toml", manifest("algo", "2021", fields));
    package
}

#[test]
#[ignore = "slow"]
fn published_crates_get_a_short_header_and_each_text_once_on_request() {
    let package = Package::copy_of("crates/num-bigint");
    let short = package.bundle(&["--minify"]).exits(0);
    let short = short
        .prints("// num-bigint 0.4.6 (MIT OR Apache-2.0) https://github.com/rust-num/num-bigint\n")
        .prints("Copyright (c) 2014 The Rust Project Developers")
        .prints("// num-traits 0.2.");
    assert!(!short.stdout.contains("Permission is hereby granted"));
    let full = package.bundle(&["--full-licenses"]).exits(0).stdout;
    for phrase in [
        "Permission is hereby granted",
        "END OF TERMS AND CONDITIONS",
    ] {
        assert_eq!(full.matches(phrase).count(), 1, "{phrase}");
    }
}

#[test]
fn own_code_that_needs_no_notice_gets_none() {
    for fields in ["", "license = \"MIT-0\""] {
        assert!(
            !licensed(fields)
                .bundle(&["--full-licenses"])
                .exits(0)
                .stdout
                .contains("algo 0.1.0")
        );
    }
    licensed("license = \"MIT\"")
        .bundle(&[])
        .exits(0)
        .prints("// algo 0.1.0 (MIT)\n");
}

#[test]
fn a_crate_that_is_shaken_out_whole_gets_no_credit() {
    let package = licensed("license = \"MIT\"");
    package.write("src/main.rs", "fn main() {}");
    assert!(!package.bundle(&[]).exits(0).stdout.contains("MIT"));
}

#[test]
fn licence_text_never_becomes_code() {
    let package =
        licensed("license = \"MIT\\nfn a(\"\nrepository = \"https://example.org/\\rfn b(\"");
    package.write(
        "lib/LICENSE",
        b"Copyright 2020 \xff A \xe2\x80\xae B\r\n/ one\n! two\r*/ fn c(\n",
    );
    let bundled = package
        .bundle(&["--full-licenses"])
        .prints("Copyright 2020")
        .prints("fn c(");
    assert_eq!(output_of(bundled, "2021"), "1");
}
