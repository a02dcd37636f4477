//! An exact query is refused at a place inside it, or gives terms that the index can only take for words.
#![no_main]

// The search keeps this module to itself, so it is compiled here again.
#[path = "../../../crates/search/src/exact/syntax.rs"]
mod syntax;

use syntax::{Expression, Term};

libfuzzer_sys::fuzz_target!(|query: &str| match syntax::parse(query) {
    Ok(expression) => check(&expression),
    Err(error) => assert!(error.place <= query.chars().count() && syntax::parse(error.example).is_ok()),
});

fn check(expression: &Expression) {
    match expression {
        Expression::Term(term) => check_term(term),
        Expression::Near(terms, _) => {
            assert!(terms.len() > 1);
            terms.iter().for_each(check_term);
        }
        Expression::All(wanted, unwanted) => {
            assert!(!wanted.is_empty());
            wanted.iter().chain(unwanted).for_each(check);
        }
        Expression::Any(parts) => parts.iter().for_each(check),
    }
}

fn check_term(Term { phrase, is_fuzzy }: &Term) {
    let forms = phrase.forms();
    assert!(forms.len() == 1 || forms.len() > 1 && !is_fuzzy, "{forms:?}");
    assert!(forms.iter().all(|form| !form.is_empty() && form.chars().all(char::is_alphanumeric)), "{forms:?}");
}
