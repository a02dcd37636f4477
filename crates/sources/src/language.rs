//! Whether a text is surely not English.

use taleweft_lexicon::words::TELLTALE_WORDS;
use whatlang::{Lang, Script};

/// The bytes that are sampled at each of a text's start, middle and end.
const PIECE: usize = 400;

/// The language of a text that is surely prose in another language than English.
pub(crate) fn foreign_language(text: &str) -> Option<&'static str> {
    let sample = sample(text);
    let words: Vec<&str> = sample.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let is_common = |word: &&&str| TELLTALE_WORDS.has(&word.to_ascii_lowercase());
    // This settles nearly all English, at a fraction of the detector's cost.
    if words.iter().filter(is_common).count() >= (words.len() / 20).max(1) {
        return None;
    }
    let found = whatlang::detect(&sample).filter(|found| found.is_reliable() && found.lang() != Lang::Eng)?;
    let letters = sample.chars().filter(|c| c.is_alphabetic()).count();
    let is_prose = match found.script() {
        // Lists of names have capitals throughout; code and tables have digits and signs.
        Script::Latin => {
            let in_lower_case = words.iter().filter(|word| word.starts_with(char::is_lowercase)).count();
            let signs = sample.chars().filter(|c| c.is_ascii_digit() || "\t=_{}[]<>|/\\#;(),".contains(*c)).count();
            let gaps = sample.matches(' ').count();
            words.len() >= 12 && in_lower_case * 5 >= words.len() * 2 && signs * 8 < letters && gaps * 2 > words.len()
        }
        _ => letters >= 20,
    };
    is_prose.then(|| found.lang().eng_name())
}

fn sample(text: &str) -> String {
    if text.len() <= 3 * PIECE {
        return text.to_owned();
    }
    let piece = |start: usize| &text[text.ceil_char_boundary(start)..text.floor_char_boundary(start + PIECE)];
    [0, (text.len() - PIECE) / 2, text.len() - PIECE].map(piece).join(" ")
}

#[cfg(test)]
mod tests {
    use super::foreign_language;

    #[test]
    fn foreign_prose_is_named() {
        let german = "Die Bäckerin öffnete am frühen Morgen ihren Laden und stellte fest, dass jemand in der Nacht \
                      alle Brote gegessen hatte. Sie rief sofort ihre Schwester an.";
        let french = "La boulangère a ouvert sa boutique tôt le matin et elle a découvert que quelqu'un avait mangé \
                      tous les pains pendant la nuit. Elle a tout de suite appelé sa sœur.";
        let chinese = "面包师一大早打开店门，发现有人在夜里把所有的面包都吃光了。她马上给妹妹打了电话。";
        for (text, language) in [(german, "German"), (french, "French"), (chinese, "Mandarin")] {
            assert_eq!(foreign_language(text), Some(language));
            assert_eq!(foreign_language(&text.repeat(40)), Some(language));
        }
    }

    #[test]
    fn short_or_odd_text_is_read() {
        let names = "Jürgen Schäfer, Gisela Brückner, Wolfgang Eichendorff, Friedrich Schleiermacher, ".repeat(9);
        let code = "for (int i = 0; i < len; i++) { suma += valores[i] * pesos[i]; }\n".repeat(9);
        let table = "enero\t12\tventas\t3400\nfebrero\t15\tcompras\t2100\n".repeat(9);
        let line = "Ruth Liechtenauer was born in Stein, into an upper-middle-class Jewish family.";
        for text in
            [line, "", "Guten Tag.", "你好", "Police arrest mayor; council suspends vote", &names, &code, &table]
        {
            assert_eq!(foreign_language(text), None, "{text}");
        }
    }
}
