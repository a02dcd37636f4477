//! Numbers in words.

/// From one.
#[rustfmt::skip]
pub const SMALL_NUMBERS: [&str; 19] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen",
    "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
];
/// From twenty.
pub const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
/// The words that multiply the number before them.
pub const SCALES: [(&str, f64); 6] =
    [("dozen", 12.0), ("hundred", 1e2), ("thousand", 1e3), ("million", 1e6), ("billion", 1e9), ("trillion", 1e12)];
/// From the first.
#[rustfmt::skip]
pub const ORDINALS: [&str; 20] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
    "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth",
    "twentieth",
];

/// A number as a heading writes it: "12", "XII", "Twelve", "Twenty-one" or "Twelfth".
pub fn heading_number(word: &str) -> Option<usize> {
    let lower = word.to_lowercase();
    let place = |names: &[&str], name: &str| names.iter().position(|known| *known == name);
    let small = |name: &str| place(&SMALL_NUMBERS, name).or_else(|| place(&ORDINALS, name)).map(|at| at + 1);
    let tens = |name: &str| place(&TENS, name).map(|at| 10 * (at + 2));
    match lower.split_once('-') {
        Some((first, second)) => Some(tens(first)? + small(second).filter(|&units| units < 10)?),
        None if word.len() <= 3 && word.starts_with(|it: char| it.is_ascii_digit()) => word.parse().ok(),
        None => small(&lower).or_else(|| tens(&lower)).or_else(|| roman(word)),
    }
}

/// A Roman numeral under 400, in capitals.
fn roman(word: &str) -> Option<usize> {
    let signs = [("C", 100), ("XC", 90), ("L", 50), ("XL", 40), ("X", 10), ("IX", 9), ("V", 5), ("IV", 4), ("I", 1)];
    let (mut rest, mut sum) = (word, 0);
    for (sign, value) in signs {
        while let Some(shorter) = rest.strip_prefix(sign) {
            (rest, sum) = (shorter, sum + value);
        }
    }
    (rest.is_empty() && (1..400).contains(&sum)).then_some(sum)
}
