use super::Edition::{E2015, E2018, E2021, E2024};
use super::*;

fn plan(text: &str, from: Edition, to: Edition) -> Plan {
    Plan::new(
        text,
        Step { from, to },
        &Survey::of_texts(&[text.to_owned()], &[]),
    )
}

/// In each case, `«…»` marks what is inserted and `‹…›` what is removed.
#[track_caller]
fn check(from: Edition, to: Edition, cases: &[&str]) {
    let without = |case: &str, marks: [char; 2]| -> String {
        let kept = case.split(marks).step_by(2).collect::<String>();
        kept.replace(['«', '»', '‹', '›'], "")
    };
    for case in cases {
        let text = without(case, ['«', '»']);
        let migrated = edits::apply(&text, plan(&text, from, to).edits, []);
        assert_eq!(migrated, without(case, ['‹', '›']));
    }
}

#[test]
fn lifts_2015() {
    check(
        E2015,
        E2021,
        &[
            "fn «r#»async(«r#»dyn: &dyn A) { «r#»try!(«r#»await); «r#»dyn as u8; gen }",
            "trait A { fn f<F: Fn(u8)>(&self, «_: »Map<A, B>, x: u8, «_: »&'a ::b::C); } fn g(f: fn(u8)) {}",
            "fn f(a: &«dyn »Fn(u8), b: &'a mut «dyn »FnMut(), c: Box<«dyn »::std::error::Error + Send>) {}",
            "fn f<F: Fn()>() { match x { 0..‹.›«=»9 | 'a'..‹.›«=»'z' => {} &Fn(x) => {} } }",
            "extern { fn printf(format: *const u8, ...); }",
        ],
    );
}

#[test]
fn lifts_2018() {
    check(
        E2018,
        E2021,
        &[
            r#"fn f() { panic!("{«{»x}«}»"); panic!("{}", 1); assert!(f::<A, B>(), «"{}", »text); }"#,
            r#"fn f() { assert!(a < b, "{«{»"); assert!(a, "{}", "{"); unreachable!(«"{}", »X,); }"#,
            r#"macro_rules! m { ($($t:tt)*) => { panic!($($t)*); [1].‹into_›iter(); a[1].into_iter() } }"#,
            r#"macro_rules! panic { () => {} } fn f() { panic!(1) }"#,
            r#"m!(a« »"b" c« »"d" e« »#f b"g");"#,
            "macro_rules! m { ($($p:pat«_param»)|+) => {} } macro_rules! n { ($p:pat) => {} }",
        ],
    );
}

#[test]
fn lifts_2021() {
    check(
        E2021,
        E2024,
        &[
            "\u{feff}#!/bin/é\r\n/// gen\r\nfn «r#»gen<'gen«__»>() { stringify!(gen); \"gen\"; r#gen }",
            r#"«unsafe »extern "C" {} «unsafe »extern {} unsafe extern {} extern "C" fn f() {}"#,
            r#"#[«unsafe(»no_mangle«)»] #[cfg_attr(a, «unsafe(»export_name = "b"«)», c)] fn f() {}"#,
            "macro_rules! m { ($gen:expr«_2021») => { $gen }; ($($t:tt)*) => {} }",
            "macro_rules! m { ($a:expr) => {}; ($a:expr, $b:expr) => {} }",
            r##"m!(#« »"a"#« »#);"##,
        ],
    );
}

#[test]
fn lowers_2024() {
    check(
        E2024,
        E2021,
        &[
            r#"‹unsafe ›extern "C" { fn f(); } unsafe extern "C" { safe fn g(); }"#,
            "#[‹unsafe(›no_mangle‹)›] fn f(x: impl «::core::future::»Future<Output = u8>) {}",
            "fn f<T>(v: &[T]) -> impl A« + '_» {} fn g(v: &u8) -> impl A<B = &u8> {} fn h() -> impl A {}",
            "fn f«<'__0, '__1>»(a: &«'__0 »u8, b: &«'__1 »u8) -> impl A« + use<'__0, '__1>» {}",
            "fn f<'a«, Impl0: Fn(&u8)»>(a: &'a u8, f: ‹impl Fn(&u8)›«Impl0») -> impl A« + use<'a, Impl0>» {}",
            "fn g() -> impl A {} fn f() -> u8 { let v = 1; «return »g(&v).next()«;» }",
            "fn f(b: Box<[u8]>, v: Vec<u8>) { b.«into_vec().»into_iter(); v.into_iter(); }",
            "fn f() -> u8 { let c = g(); «return »c.borrow().len()«;» } fn g() { let c = 1; c.f().len() }",
        ],
    );
}

#[test]
fn let_chains_are_fatal_for_2021() {
    let is_refused = |code: &str| {
        let hazards = plan(&format!("fn f() {{ {code} }}"), E2024, E2021).hazards;
        hazards.iter().any(|hazard| hazard.is_fatal)
    };
    assert!(is_refused("if let A { x } = y && x {}"));
    assert!(is_refused("while x && let Some(y) = z {}"));
    assert!(!is_refused("if let &&x = &&y { a && b } let c = a && b;"));
}

fn needs_lints(body: &str, from: Edition) -> bool {
    plan(&format!("fn main() {{ {body} }}"), from, E2024).needs_lints
}

#[test]
fn everyday_code_needs_no_rustc() {
    for body in [
        "let (mut a, mut b) = (0, 1); for (i, &x) in v.iter().enumerate().rev() {}",
        "if let Some(&x) = map.get(&1) { x } else { 0 }",
        "let mut m = HashMap::new(); for (&k, &v) in &m {}",
        "a.iter().zip(&b).map(|(&x, &y)| x * y).sum::<u8>()",
        "let mut out = BufWriter::new(stdout().lock()); v.into_iter().map(f).count()",
        "let mut q: Vec<(u8, u8)> = g(); while let Some((mut a, b)) = q.pop() {}",
        "solve()?; } fn solve() -> Result<(), u8> {",
        "input! { mut a: [(u8, u8); n] } for &(a, b) in &e {}",
        "fn f(v: &[u8]) -> impl A + '_ {} stdin().read_line(&mut s)?;",
    ] {
        assert!(!needs_lints(body, E2021), "{body}");
    }
    assert!(!needs_lints(
        "let v: Vec<Node> = f(); panic!(\"no\")",
        E2018
    ));
}

#[test]
fn whatever_could_differ_goes_to_rustc() {
    for body in [
        "for (a, mut b) in &pairs {}",
        "v.iter().enumerate().filter(|(_, &x)| x > 0)",
        "println!(\"{}\", matches!(x, Some(ref y)));",
        "macro_rules! m { ($e:expr) => { let (a, &b) = $e; } }",
        "let b = v.into_boxed_slice(); b.into_iter();",
        "fn f(v: &[u8]) -> impl Sized {}",
        "impl Drop for A {} if let Some(x) = f().g() {} else {}",
        "let a = 1; BufWriter::new(out).write(b)",
        "f(if a { g().as_str() } else { b });",
        "std::env::set_var(a, b);",
        "parse()?;",
    ] {
        assert!(needs_lints(body, E2021), "{body}");
    }
    for body in [
        "a.into_iter()",
        "trait T {} let x: &T;",
        "x.try_into()",
        "panic!(7)",
    ] {
        assert!(needs_lints(body, E2018), "{body}");
    }
}

#[test]
fn a_dependency_with_a_destructor_matters_only_where_it_could_be_a_temporary() {
    let library = Survey::of_texts(&["pub struct Io; impl Drop for Io {}".into()], &[]);
    let needs_lints = |body: &str| {
        let text = format!(
            "use a::{{Io}}; fn f(io: &mut Io) {{}} fn main() {{ let mut io = Io::new(); {body} }}"
        );
        let survey = Survey::of_texts(std::slice::from_ref(&text), &[&library]);
        Plan::new(
            &text,
            Step {
                from: E2021,
                to: E2024,
            },
            &survey,
        )
        .needs_lints
    };
    assert!(!needs_lints("f(&mut io); writeln!(io); io.read().len()"));
    assert!(needs_lints("Io::new().read()"));
    assert!(needs_lints("v.push(io); v.pop().is_some()"));
}

#[test]
fn what_no_lint_can_see_is_warned_of() {
    let warnings = |text: &str| plan(text, E2018, E2024).hazards.len();
    let iterating = "macro_rules! m { ($a:expr) => { $a.into_iter() } }";
    assert_eq!(warnings(iterating), 0);
    assert_eq!(warnings(&format!("#[macro_export] {iterating}")), 1);
    let scoping = "#[macro_export] macro_rules! m { () => { if let A = f().g {} else {} } }";
    assert_eq!(warnings(scoping), 0);
    assert_eq!(warnings(&format!("impl Drop for A {{}} {scoping}")), 1);
}
