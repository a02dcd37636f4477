//! What a reader of a PDF would see in it, however it is drawn. The pages are model-written.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::pdf::pdf;
use crate::{first, offset_of};

const LEFT: [&str; 5] = [
    "The committee met in the town hall and heard",
    "from the engineer, who had walked along the",
    "sea wall after the storm and found that the",
    "water had washed the sand from under most of",
    "the older stones near the lifeboat station.",
];

const RIGHT: [&str; 5] = [
    "Fishermen asked whether the slipway would be",
    "closed while the masons were at work, and",
    "the chairman promised them that one half of",
    "it would stay open through the whole summer",
    "so that no boat would lose a day at sea.",
];

fn draw(x: f32, y: f32, text: &str, size: f32) -> String {
    format!("BT /F {size} Tf 1 0 0 1 {x} {y} Tm ({text}) Tj ET\n")
}

fn column(lines: &[&str], x: f32, leading: f32) -> Vec<String> {
    lines.iter().zip(0_u8..).map(|(line, at)| draw(x, 700.0 - leading * f32::from(at), line, 10.0)).collect()
}

/// A page's text, whatever parts its words.
fn words(drawing: impl Into<String>) -> String {
    first("a.pdf", pdf(&[drawing.into()], None)).text.as_str().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn spaces_are_told_from_spaced_letters() {
    assert_eq!(words("BT /F 12 Tf 4 Tc 72 700 Td (Ada Orwin rowed to a ferry) Tj ET"), "Ada Orwin rowed to a ferry");
    let kerned: String = "Ada Orwin rowed".chars().map(|letter| format!("({letter}) -200 ")).collect();
    assert_eq!(words(format!("BT /H 12 Tf 72 700 Td [{kerned}] TJ ET")), "Ada Orwin rowed");
    assert_eq!(
        words("BT /H 12 Tf [(I) -300 (am) -300 (a) -300 (1) -300 (2) -300 (W) 80 (ay)] TJ ET"),
        "I am a 1 2 Way"
    );
    assert_eq!(
        words("BT /H 10 Tf (W) Tj 9.44 0 Td (ill) Tj 9.44 0 Td (fill) Tj 12.22 0 Td (it) Tj ET"),
        "Will fill it"
    );
}

#[test]
fn overprints_go_and_double_letters_stay() {
    let text = "The bookkeeper had had 1100 bills.";
    let letter = |(letter, at): (char, u8)| {
        [0.0, 0.3].map(|shift| draw(6.0 * f32::from(at) + shift, 700.0, &letter.to_string(), 10.0))
    };
    assert_eq!(words(text.chars().zip(0..).flat_map(letter).collect::<String>()), text);
    assert_eq!(words(column(&LEFT, 72.0, 12.0).concat() + &draw(72.3, 688.0, LEFT[1], 10.0)), LEFT.join(" "));
}

#[test]
fn line_numbers_and_watermarks_go() {
    let numbers = column(&[" 1", " 2", " 3", " 4", " 5"], 40.0, 24.0);
    let numbered: String =
        numbers.iter().zip(column(&LEFT, 72.0, 24.0)).map(|(number, line)| format!("{number}{line}")).collect();
    assert_eq!(words(numbered), LEFT.join(" "));
    let mut stamped = column(&LEFT, 72.0, 12.0);
    stamped.insert(3, "BT /F 60 Tf 0.707 0.707 -0.707 0.707 150 520 Tm (DRAFT) Tj ET ".into());
    assert_eq!(words(stamped.concat()), LEFT.join(" "));
}

#[test]
fn columns_are_read_down_and_tables_across() {
    let by_rows = |left: &[&str], right: &[&str]| -> String {
        column(left, 30.0, 12.0)
            .iter()
            .zip(column(right, 320.0, 12.0))
            .map(|(left, right)| format!("{left}{right}"))
            .collect()
    };
    let (left, right, both) =
        (column(&LEFT, 30.0, 12.0), column(&RIGHT, 320.0, 12.0), [LEFT, RIGHT].concat().join(" "));
    assert_eq!(words(by_rows(&LEFT, &RIGHT)), both);
    assert_eq!(words(right.concat() + &left.concat()), both);
    assert_eq!(words(left.into_iter().rev().collect::<String>()), LEFT.join(" "));
    assert_eq!(words(by_rows(&["Ada", "Bo", "Cy"], &["mate", "cook", "boy"])), "Ada mate Bo cook Cy boy");
}

#[test]
fn a_footnote_leaves_its_sentence_whole() {
    let marked = draw(72.0, 712.0, "The wall of 1887", 10.0)
        + &draw(168.0, 716.0, "3", 6.0)
        + &draw(177.6, 712.0, "was weak, as all could see.", 10.0);
    let note = draw(72.0, 93.0, "3", 5.0) + &draw(75.0, 90.0, "So says the county.", 8.0);
    let note = note + &draw(72.0, 80.0, "4Or the mayor.", 8.0);
    let marked = marked + &draw(339.6, 716.0, "4", 6.0);
    let pages = [marked + &column(&LEFT[..3], 72.0, 12.0).concat() + &note, column(&LEFT[3..], 72.0, 12.0).concat()];
    let document = first("a.pdf", pdf(&pages, None));
    assert_eq!(
        document.text.as_str(),
        format!(
            "The wall of 1887 was weak, as all could see. {}\n\nSo says the county.\n\nOr the mayor.",
            LEFT.join(" ")
        )
    );
    assert_eq!(["water", "So says"].map(|words| document.page_at(offset_of(&document, words))), [Some(2), Some(1)]);
}

#[test]
fn a_drop_cap_and_a_word_in_another_font_find_their_places() {
    let lines = column(&[&LEFT[0][1..], LEFT[1], LEFT[2]], 96.0, 12.0).concat();
    assert_eq!(words(draw(72.0, 676.0, "T", 36.0) + &lines), LEFT[..3].join(" "));
    let passes = [(0.0, 700.0, "She met"), (72.0, 700.0, "at the"), (0.0, 688.0, "old quay."), (48.0, 700.0, "Ada")];
    assert_eq!(words(passes.map(|(x, y, text)| draw(x, y, text, 10.0)).concat()), "She met Ada at the old quay.");
}

#[test]
fn a_soft_hyphen_before_a_drawn_one_joins_its_word() {
    let soft = "/Span <</ActualText <FEFF00AD>>> BDC ( ) Tj EMC";
    assert_eq!(
        words(format!("BT /F 10 Tf 12 TL (Kel) Tj {soft} (der sea) Tj {soft} (-) Tj (men) ' ET")),
        "Kelder seamen"
    );
}

#[test]
fn a_slip_among_the_operators_loses_nothing() {
    for slip in ["]", "--2 w", ")", "7", "<", ">> /Odd", "(open"] {
        let mut lines = column(&LEFT, 72.0, 12.0);
        lines.insert(2, format!("{slip}\n"));
        assert_eq!(words(format!("{slip}\n{}", lines.concat())), LEFT.join(" "), "{slip}");
    }
}

#[test]
fn glyphs_are_known_by_their_names() {
    assert_eq!(words(r"BT /D 10 Tf (Ad\003 row\001d th\001 \002rst f\001rry) Tj ET"), "Ada rowed the first ferry");
    assert_eq!(
        words(r"BT /F 10 Tf [(Zo\250) 600 (e)] TJ /Span <</ActualText (, off)>> BDC (xy) Tj EMC ET"),
        "Zoë, off"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_drawing_gives_pages_within_its_text(
        drawing in r"((-?[0-9]{1,3}|0|9{40}) |(Td|Tm|Tc|Tz|Ts|cm|T\*|q|Q) |/F (0|5|10|30) Tf |\([A-Ca-c1 .-]{0,9}\) Tj |[()<\[\]]){0,60}",
    ) {
        let page = format!("BT /F 10 Tf (Tea) Tj {drawing}");
        let document = first("a.pdf", pdf(&[page.clone(), page], None));
        prop_assert!(document.validate().is_ok() && document.locators.iter().all(|it| it.start < document.text.len()));
    }
}
