//! The language of exact queries. From the tightest to the loosest, the operators are NEAR, NOT, AND and OR.

use std::iter::Peekable;
use std::vec;

use taleweft_library::Phrase;

/// The most characters of a query, and how deep its brackets may lie.
const LONGEST: usize = 2000;
const DEEPEST: usize = 30;
/// How many words may lie between terms that are NEAR, by default and at most.
const NEAR: usize = 10;
const FARTHEST: usize = 100;

const EXAMPLE: &str = r#""berlin wall" AND (fall* OR opened) NOT museum"#;
const NEAR_EXAMPLE: &str = r#"ferry NEAR/5 "Ada Orwin""#;

/// Why an exact query cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the query cannot be read at character {}: {fault}. For example: {example}", place + 1)]
pub struct SyntaxError {
    /// Where the fault is, in code points from 0.
    pub place: usize,
    /// What is wrong there.
    pub fault: String,
    /// A query that is right.
    pub example: &'static str,
}

type Parsed<T> = Result<T, SyntaxError>;

fn refuse<T>(place: usize, fault: impl Into<String>, example: &'static str) -> Parsed<T> {
    Err(SyntaxError { place, fault: fault.into(), example })
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expression {
    Term(Term),
    /// With the most words between the first and the last.
    Near(Vec<Term>, usize),
    /// All of the first, of which there is at least one, and none of the second.
    All(Vec<Self>, Vec<Self>),
    Any(Vec<Self>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Term {
    pub phrase: Phrase,
    /// Whether other spellings of its one word count.
    pub is_fuzzy: bool,
}

#[derive(Debug, PartialEq)]
enum Token {
    Term(Term),
    Open,
    Close,
    And,
    Or,
    Not,
    Near(usize),
    /// `NEAR(a b, 5)`, as SQLite writes it.
    Group(Vec<Term>, usize),
}

pub(crate) fn parse(query: &str) -> Parsed<Expression> {
    let letters: Vec<char> = query.chars().take(LONGEST + 1).collect();
    if letters.len() > LONGEST {
        return refuse(LONGEST, format!("it is over the limit of {LONGEST} characters"), EXAMPLE);
    }
    let mut parser = Parser { tokens: tokens(&letters, 0)?.into_iter().peekable(), end: letters.len() };
    let expression = parser.any(0)?;
    match parser.tokens.next() {
        None => Ok(expression),
        Some((place, _)) => refuse(place, "this bracket was never opened", EXAMPLE),
    }
}

pub(crate) fn is_quote(letter: char) -> bool {
    matches!(letter, '"' | '“' | '”' | '„')
}

/// The tokens from the place `at` on, each with its place.
fn tokens(letters: &[char], mut at: usize) -> Parsed<Vec<(usize, Token)>> {
    let text = |start: usize, end: usize| String::from_iter(&letters[start..end]);
    let next = |from: usize, ends: &dyn Fn(char) -> bool| (from..letters.len()).find(|&at| ends(letters[at]));
    let mut found = Vec::new();
    while let Some(start) = next(at, &|letter| !letter.is_whitespace()) {
        at = start + 1;
        let token = match letters[start] {
            '(' => Some(Token::Open),
            ')' => Some(Token::Close),
            quote if is_quote(quote) => {
                let Some(end) = next(at, &is_quote) else {
                    return refuse(start, "this quote is never closed", EXAMPLE);
                };
                let (words, is_prefix) = (text(at, end), letters.get(end + 1) == Some(&'*'));
                at = end + 1 + usize::from(is_prefix);
                match Phrase::new(&words, is_prefix) {
                    Some(phrase) => Some(Token::Term(Term { phrase, is_fuzzy: false })),
                    None => return refuse(start, "these quotes hold no letter or digit", EXAMPLE),
                }
            }
            _ => {
                let ends = |letter: char| letter.is_whitespace() || is_quote(letter) || matches!(letter, '(' | ')');
                at = next(start, &ends).unwrap_or(letters.len());
                if text(start, at) == "NEAR" && letters.get(at) == Some(&'(') {
                    let Some(end) = next(at, &|letter| matches!(letter, ')')) else {
                        return refuse(at, "this bracket is never closed", NEAR_EXAMPLE);
                    };
                    let group = near_group(&letters[..end], at + 1)?;
                    at = end + 1;
                    Some(group)
                } else {
                    word(&text(start, at), start)?
                }
            }
        };
        found.extend(token.map(|token| (start, token)));
    }
    Ok(found)
}

/// What stands between spaces. A mark alone, as in `Smith & Sons`, is no token.
fn word(text: &str, place: usize) -> Parsed<Option<Token>> {
    Ok(match text {
        "AND" => Some(Token::And),
        "OR" => Some(Token::Or),
        "NOT" => Some(Token::Not),
        "NEAR" => Some(Token::Near(NEAR)),
        _ if text.starts_with("NEAR/") => Some(Token::Near(distance(&text["NEAR/".len()..], place)?)),
        _ => {
            let (stem, is_fuzzy) = (text.strip_suffix(['*', '~']).unwrap_or(text), text.ends_with('~'));
            let phrase = Phrase::new(stem, text.ends_with('*'));
            if let Some(at) = stem.chars().position(|letter| matches!(letter, '*' | '~')) {
                return refuse(place + at, "* and ~ may only end a word", "smuggl* OR Meinhoff~");
            }
            if stem != text && phrase.as_ref().is_none_or(|phrase| is_fuzzy && phrase.forms().len() > 1) {
                return refuse(place, "* and ~ must follow one word", "smuggl* OR Meinhoff~");
            }
            phrase.map(|phrase| Token::Term(Term { phrase, is_fuzzy }))
        }
    })
}

fn distance(digits: &str, place: usize) -> Parsed<usize> {
    match digits.trim().parse() {
        Ok(distance) if distance <= FARTHEST => Ok(distance),
        _ => refuse(place, format!("NEAR takes a number of words from 0 to {FARTHEST}"), NEAR_EXAMPLE),
    }
}

/// What `NEAR(` holds, from the place `start` to the end of the letters.
fn near_group(letters: &[char], start: usize) -> Parsed<Token> {
    let last = (start..letters.len()).rfind(|&at| letters[at] == ',' || is_quote(letters[at]));
    let comma = last.filter(|&at| letters[at] == ',');
    let distance = comma.map_or(Ok(NEAR), |at| distance(&String::from_iter(&letters[at + 1..]), at))?;
    let term = |(place, token)| match token {
        Token::Term(term) => Ok(term),
        _ => refuse(place, "NEAR joins only words and phrases", NEAR_EXAMPLE),
    };
    let terms = tokens(&letters[..comma.unwrap_or(letters.len())], start)?.into_iter().map(term);
    match terms.collect::<Parsed<Vec<_>>>()? {
        terms if terms.len() < 2 => refuse(start, "NEAR needs two words or phrases", NEAR_EXAMPLE),
        terms => Ok(Token::Group(terms, distance)),
    }
}

struct Parser {
    tokens: Peekable<vec::IntoIter<(usize, Token)>>,
    end: usize,
}

impl Parser {
    fn takes(&mut self, wanted: &Token) -> bool {
        self.tokens.next_if(|(_, token)| token == wanted).is_some()
    }

    fn place(&mut self) -> usize {
        self.tokens.peek().map_or(self.end, |(place, _)| *place)
    }

    fn any(&mut self, depth: usize) -> Parsed<Expression> {
        let mut parts = vec![self.all(depth)?];
        while self.takes(&Token::Or) {
            parts.push(self.all(depth)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Expression::Any(parts) })
    }

    /// Terms with nothing between them are joined by AND.
    fn all(&mut self, depth: usize) -> Parsed<Expression> {
        let (start, mut wanted, mut unwanted) = (self.place(), Vec::new(), Vec::new());
        loop {
            let side = if self.takes(&Token::Not) { &mut unwanted } else { &mut wanted };
            side.push(self.operand(depth)?);
            if !self.takes(&Token::And) && matches!(self.tokens.peek(), None | Some((_, Token::Or | Token::Close))) {
                break;
            }
        }
        match (wanted.len(), unwanted.len()) {
            (0, _) => refuse(start, "NOT only takes away from what another term finds", "ferry NOT storm"),
            (1, 0) => Ok(wanted.remove(0)),
            _ => Ok(Expression::All(wanted, unwanted)),
        }
    }

    fn operand(&mut self, depth: usize) -> Parsed<Expression> {
        let place = self.place();
        match self.tokens.next().map(|(_, token)| token) {
            Some(Token::Term(term)) => self.near(term),
            Some(Token::Group(terms, distance)) => Ok(Expression::Near(terms, distance)),
            Some(Token::Open) if depth == DEEPEST => {
                refuse(place, format!("brackets may lie only {DEEPEST} deep"), EXAMPLE)
            }
            Some(Token::Open) => match self.any(depth + 1)? {
                inner if self.takes(&Token::Close) => Ok(inner),
                _ => refuse(place, "this bracket is never closed", EXAMPLE),
            },
            Some(Token::Near(_)) => refuse(place, "NEAR must stand between two words or phrases", NEAR_EXAMPLE),
            Some(Token::Close) | None => refuse(place, "a word or a phrase is missing here", EXAMPLE),
            Some(_) => {
                refuse(place, "a word or a phrase is missing here; to search for an operator, quote it", EXAMPLE)
            }
        }
    }

    /// In `a NEAR b NEAR c`, the distances add up.
    fn near(&mut self, first: Term) -> Parsed<Expression> {
        let (mut terms, mut distance) = (vec![first], 0);
        while let Some((place, Token::Near(own))) = self.tokens.next_if(|(_, token)| matches!(token, Token::Near(_))) {
            let Some((_, Token::Term(term))) = self.tokens.next() else {
                return refuse(place, "NEAR must stand between two words or phrases", NEAR_EXAMPLE);
            };
            distance += own + if terms.len() > 1 { terms[terms.len() - 1].phrase.forms().len() } else { 0 };
            terms.push(term);
        }
        Ok(if terms.len() == 1 { Expression::Term(terms.remove(0)) } else { Expression::Near(terms, distance) })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn operators_bind_in_their_order_and_only_in_capitals_outside_quotes() {
        for (query, same) in [
            ("a b OR c NOT d NEAR e", "(a AND b) OR (c AND NOT (d NEAR/10 e))"),
            ("NEAR(a \"b, c\"*, 3)", "a NEAR/3 b-c*"),
            ("war and peace", "war \"AND\" peace"),
            ("title:x ^y -z & {w}", "“title x” y z w"),
            ("\"a* OR b~\"", "a-or-b"),
        ] {
            assert_eq!(parse(query).unwrap(), parse(same).unwrap(), "{query}");
        }
    }

    #[test]
    fn a_fault_has_its_place() {
        for (query, place) in [
            ("é \"b", 2),
            ("a (b", 2),
            ("a) b", 1),
            ("a AND", 5),
            ("a OR OR b", 5),
            ("a OR NOT b", 5),
            ("a NEAR (b)", 2),
            ("a NEAR/x b", 2),
            ("wom*n", 3),
            ("\"a b\"~3", 5),
            ("*", 0),
            ("", 0),
            (&"(".repeat(99), DEEPEST),
        ] {
            assert_eq!(parse(query).unwrap_err().place, place, "{query}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_query_is_read_or_refused_inside_it(query in r#"(a|é|"|\(|\)|\*|~|,| |3|AND|OR|NOT|NEAR|/){0,14}"#) {
            if let Err(error) = parse(&query) {
                prop_assert!(error.place <= query.chars().count() && parse(error.example).is_ok());
            }
        }
    }
}
