//! What a reader of a web page would see in it. The pages are model-written.

use crate::first;

const STORY: [&str; 4] = [
    "The island ferry returned to service after a winter in dry dock, where workers replaced both engines, rebuilt the ramp and painted the hull.",
    "The harbour board paid for the repairs from its reserves, because the county had refused a loan, and it raised the fare for cars by a tenth.",
    "Islanders had relied on a small launch since the autumn, and many of them missed work or school whenever the wind kept it in port.",
    "The board expects the vessel to run for another fifteen years, although it has already asked two shipyards what a new one would cost.",
];

const TEASERS: [&str; 2] =
    ["Baker wins county prize for the third year running", "Storm tears the roof off a village school"];

fn paragraphs(texts: &[&str]) -> String {
    texts.iter().map(|text| format!("<p>{text}</p>\n")).collect()
}

fn page(head: &str, body: &str) -> String {
    format!(
        "<!doctype html><html><head><title>Ferry returns to the island</title>{head}</head><body><nav><a href=/>Home</a>\
         </nav><main><article><h1>Ferry returns to the island</h1>{body}</article></main></body></html>"
    )
}

/// Checks that a page with this body gives the story, and then these paragraphs.
#[track_caller]
fn check(body: &str, more: &[&str]) {
    assert_eq!(first("a.html", page("", body)).text.as_str(), [&STORY, more].concat().join("\n\n"));
}

#[test]
fn a_page_s_date_is_that_of_its_publication() {
    let (old, new) = ("<time datetime=2021-04-06>6 April 2021</time>", "<time datetime=2024-06-20>20 June 2024</time>");
    let meta = "<meta property=article:modified_time content=2024-06-20><meta property=article:published_time content=2021-04-06>";
    for (head, dates) in [
        ("", format!("Updated {new}. Published {old}.")),
        ("", format!("Last updated on {new}, {old}")),
        ("", "<b>Published:</b> April 6, 2021 | <time itemprop=dateModified datetime=2024-06-20>today</time>".into()),
        (meta, new.into()),
    ] {
        let document = first("a.html", page(head, &format!("<p>{dates}</p>{}", paragraphs(&STORY))));
        assert_eq!(document.field("date"), Some("2021-04-06"), "{dates}");
    }
    assert_eq!(first("a.html", page("", &format!("<p>Updated {new}</p>{}", paragraphs(&STORY)))).field("date"), None);
}

#[test]
fn teasers_go_and_the_article_s_own_links_stay() {
    let (story, link) = (paragraphs(&STORY), |teaser: &str| format!("<a href=/news>{teaser}</a>"));
    let list = TEASERS.map(|teaser| format!("<li>{}</li>", link(teaser))).concat();
    let cards =
        TEASERS.map(|teaser| format!("<h3>{}</h3><p>Neighbours gathered on the green to hear it.</p>", link(teaser)));
    check(&format!("{story}<h2>Related stories</h2><ul>{list}</ul>"), &[]);
    check(&format!("{story}<h2>More from the islands</h2>{}", cards.concat()), &[]);
    check(&story.replacen("\n", &format!("<p><strong>READ MORE:</strong> {}</p>", link(TEASERS[1])), 1), &[]);
    let own = format!(
        "<h2>More boats</h2><ul><li>The first leaves {} at six.</li><li>Bicycles travel free.</li></ul>",
        link("the quay")
    );
    check(&format!("{story}{own}"), &["More boats", "The first leaves the quay at six.", "Bicycles travel free."]);
}

#[test]
fn no_part_of_an_article_is_lost_to_its_markup() {
    check(&paragraphs(&STORY).replacen('T', "<span class='initial header-face'>T</span>", 1), &[]);
    let part =
        |texts| format!("<div class=row><div class=cell><div class=body>{}</div></div></div>", paragraphs(texts));
    for cut in 1..4 {
        check(&format!("{}<div class=ad>Advertisement</div>{}", part(&STORY[..cut]), part(&STORY[cut..])), &[]);
    }
}

#[test]
fn a_note_s_mark_goes_and_a_power_stays() {
    let marked = "In 1987<sup><a href=#n>2</a></sup> Ada<sup>3</sup> sold 40 m<sup>2</sup> on the 4<sup>th</sup>.<a href=#n><sup>[a]</sup></a>";
    check(&paragraphs(&[&STORY[..], &[marked]].concat()), &["In 1987 Ada sold 40 m² on the 4th."]);
}
