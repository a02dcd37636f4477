use std::cmp::Ordering;

use taleweft_schemas::{Method, Options, Outline, Shortfall, cloze, learn};

use crate::corpus::{arrest, counts, document, news, options, roles, schemas};

#[test]
fn a_schema_has_its_topics_verbs_in_order_with_named_roles() {
    let schema = &arrest().schemas[0];
    let steps = [
        "police arrest suspect",
        "police question suspect",
        "prosecutor charge suspect",
        "court convict suspect",
        "court sentence suspect",
    ];
    assert_eq!(schema.steps(), steps);
    assert_eq!(schema.roles[0].fillers, ["suspect", "PERSON"]);
    assert_eq!(schema.documents, 30);
}

#[test]
fn roles_without_a_telling_filler_are_named_for_their_slots() {
    let outline = |at: usize| {
        let text = if at.is_multiple_of(2) {
            format!("A{at} stab man. doctor bandage man. B{at} visit man. C{at} comfort man")
        } else {
            format!("D{at} sing. D{at} dance")
        };
        Outline::of(&document("", &text))
    };
    let learned =
        schemas(&(0..60).map(outline).chain(news()).collect::<Vec<_>>(), &options(Method::Careful, &["stab", "sing"]));
    let names = |at: usize| learned.schemas[at].roles.iter().map(|role| role.name.as_str()).collect::<Vec<_>>();
    assert!(names(0)[0] == "victim" && names(0).contains(&"doctor"), "{:?}", names(0));
    assert_eq!(names(1), ["singer"]);
}

#[test]
fn the_papers_method_links_subjects_and_objects() {
    let learned = schemas(&news(), &Options { verbs: 2, ..options(Method::Paper, &["convict"]) });
    assert_eq!(roles(&learned.schemas[0]), ["convict:subj sentence:subj", "convict:dobj sentence:dobj"]);
    assert_eq!(learned.schemas[0].roles[0].fillers, ["court"]);
}

#[test]
fn the_papers_score_is_its_formula() {
    let outlines = vec![Outline::of(&document("", "dog bark. dog bite. cat purr")); 3];
    let (learned, _) = learn(&counts(&outlines, Method::Paper), &options(Method::Paper, &["bark"]));
    // The one pair has all the pairs' mass and each slot a third of the slots'; both discounts are 3/4.
    let expected = 9f64.ln() * 0.75 * 0.75 + 0.08 * 3f64.ln();
    assert!((learned.schemas[0].score - expected).abs() < 0.001, "{learned:?}");
}

#[test]
fn near_duplicates_merge_but_given_seeds_do_not() {
    let all = schemas(&news(), &Options::default());
    assert_eq!(all.schemas.iter().map(|schema| schema.merged.len()).collect::<Vec<_>>(), [4, 4, 4]);
    assert!(all.schemas.is_sorted_by(|a, b| a.score >= b.score));
    let given = schemas(&news(), &options(Method::Careful, &["Convicted", "arrest", "arrests"]));
    assert_eq!(given.schemas.iter().map(|schema| &schema.seed).collect::<Vec<_>>(), ["convict", "arrest"]);
}

#[test]
fn two_verbs_have_an_order_only_in_a_shared_schema() {
    let all = schemas(&news(), &Options::default());
    let order = |first, second| all.order(first, second).map(|(_, order)| order);
    assert_eq!(order("arrest", "convict"), Some(Ordering::Less));
    assert_eq!(order("resign", "elect"), Some(Ordering::Greater));
    assert_eq!(order("arrest", "crash"), None);
}

#[test]
fn the_order_of_time_goes_before_the_texts() {
    let mut outlines = news().into_iter().skip(1).step_by(3).collect::<Vec<_>>();
    let mut backwards = document("", "court jail thief. police catch thief");
    backwards.events[0].time_rank = 1;
    outlines.extend(vec![Outline::of(&backwards); 10]);
    assert_eq!(schemas(&outlines, &options(Method::Careful, &["jail"])).schemas[0].verbs, ["catch", "jail"]);
}

#[test]
fn too_little_is_said_and_nothing_is_invented() {
    let few = counts(&news()[..6], Method::Careful);
    let (all, shortfalls) = learn(&few, &Options::default());
    assert_eq!((all.schemas, shortfalls), (vec![], vec![Shortfall::TooLittle(6)]));
    let (given, shortfalls) = learn(&few, &options(Method::Careful, &["juggle", "said", "convict"]));
    let alone = Shortfall::Alone { seed: "convict".into(), documents: 2 };
    assert_eq!(shortfalls, [Shortfall::Unknown("juggle".into()), Shortfall::Empty("said".into()), alone]);
    assert_eq!(given.schemas[0].verbs, ["convict"]);
}

#[test]
fn the_cloze_test_ranks_what_was_left_out_near_the_top() {
    let (news, text) = (news(), "party nominate Eve. Eve campaign. voter elect Eve. Eve govern country. Eve resign");
    let scores = cloze(&counts(&news, Method::Paper), &[Outline::of(&document("", text))]);
    assert_eq!(scores.len(), 4);
    assert!(
        scores.iter().all(|score| score.tests == 5 && score.mean_rank < score.candidates as f64 / 4.0),
        "{scores:?}"
    );
    assert_eq!(cloze(&counts(&news, Method::Paper), &[Outline::of(&document("", "Eve resign"))]), []);
}
