use super::*;
use crate::toolchain::crate_graph::Edition::{self, E2015, E2018, E2021, E2024};

fn without_rustc(text: &str, from: Edition, to: Edition) -> Draft {
    let drafts = migrate(&[text], Migration { from, to }, Linter::none());
    drafts.unwrap().remove(0)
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
        let migrated = without_rustc(&text, from, to).text;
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
            "‹\u{feff}#!/bin/é\r›\n/// gen‹\r›\nfn «r#»gen<'gen«__»>() { stringify!(gen); \"gen\"; r#gen }",
            r#"«unsafe »extern "C" {} «unsafe »extern {} unsafe extern {} extern "C" fn f() {}"#,
            r#"#[«unsafe(»no_mangle«)»] #[cfg_attr(a, «unsafe(»export_name = "b"«)», c)] fn f() {}"#,
            "macro_rules! m { ($gen:expr«_2021») => { $gen }; ($($t:tt)*) => {} }",
            "macro_rules! m { ($a:expr) => {}; ($a:expr, $b:expr) => {} }",
            r##"m!(#« »"a"#« »#);"##,
        ],
    );
}

#[test]
fn a_closure_of_2018_names_what_it_takes_in_part() {
    check(
        E2018,
        E2021,
        &[
            "fn f() { move || «{ let _ = &p; »p.0« }»; |a| {« let _ = &q;» let (x, _) = q; a.b + x.c }; }",
            "impl A { fn f(&self) { || self.a; || v.len() + N.a + m!(y.b); } }",
            "impl A { fn f(self) { || «{ let _ = &self; »self.a« }»; } }",
        ],
    );
}

#[test]
fn scopes_of_2021_are_kept() {
    check(
        E2021,
        E2024,
        &[
            "fn f() { ‹if let Some(x) =›«match» g() «{ Some(x) => »{ x } ‹else›«_ =>» if a { b } else { c }« }» }",
            "fn f() { if a {} else ‹if let A =›«{ match» g() «{ A => »{} ‹else›«_ =>» { h() }« } }» }",
            "fn f() { if let A = b.c { d() } else { e() } if let A = g() { h() } else { return } }",
            "fn f() { g(‹{›«(» a.b().c() ‹}›«)», { a.b().c }, { a }); m!({ a.b().c() }); let x = { a.b().c() }; }",
            "macro_rules! m { ($e:expr) => {‹{›«(» &$e.f() ‹}›«)»}; ($e:expr) => {{ $e }} }",
            "macro_rules! m { ($e:expr, $b:block) => { ‹if let A =›«match» $e «{ A => »$b ‹else›«, _ =>» $b« }» } }",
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
            "#[‹unsafe(›no_mangle‹)›] fn f() {}",
            "fn f(v: &[u8]) -> impl A« + '_» {} fn g(v: &u8) -> impl A<B = &u8> {} fn h() -> impl A {}",
            "fn f«<'__0>»(a: &«'__0 »u8, f: impl B) -> impl A« + crate::__Captures<(&'__0 (),)>» {}«\n\
             #[doc(hidden)] pub trait __Captures<T> {}\nimpl<A: ?Sized, T> __Captures<T> for A {}\n»",
            "impl«<'__impl0>» V<‹'_›«'__impl0»> { fn f(self) -> impl A« + '__impl0» {} }",
        ],
    );
}

#[test]
fn a_lowered_tail_ends_its_temporaries_only_where_something_could_tell() {
    check(
        E2024,
        E2021,
        &[
            "fn f() -> u8 { let c = 1; «return »c.a().b()«;» } fn g() -> u8 { c.a().b() } fn h() -> u8 { let c; c.a(b()) }",
            "fn f() { for a in b { let c; if let A = c.d() { e() }«;» } }",
            "fn f() { let x = { let a; unsafe { «match () { _ => »a.b().c()« }» } }; }",
            "fn f() { let x = { let a; &«match () { _ => »a.b().c()« }».d }; }",
            "macro_rules! m { ($($t:tt)*) => {{ let a; «match () { _ => { »$($t)*« } }» }} }",
            "fn f() { «'loop0: »loop { «{ #[allow(unreachable_code)] 'if_let: { »if let A = g() \
             «{ break 'if_let (»{ break« 'loop0» }«) };» ‹else›«break 'if_let (» { loop { break } }«); } }» } }",
        ],
    );
}

#[test]
fn let_chains_are_refused_for_2021() {
    let is_refused = |code: &str| {
        let draft = without_rustc(&format!("fn f() {{ {code} }}"), E2024, E2021);
        draft
            .refusals
            .iter()
            .any(|it| it.severity == Severity::Error)
    };
    assert!(is_refused("if let A { x } = y && x {}"));
    assert!(is_refused("while x && let Some(y) = z {}"));
    assert!(!is_refused("if let &&x = &&y { a && b } let c = a && b;"));
}
