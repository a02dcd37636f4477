//! Links that the words make nearly certain.

use taleweft_document::Upos;
use taleweft_lexicon::words::SPEECH_TAG_VERBS;

use crate::clusters::Clusters;
use crate::kind::{Kind, plain};
use crate::mentions::Mentions;

/// How often these rules are right, roughly.
const RIGHT: f32 = 0.97;

pub(super) fn join(mentions: &Mentions, clusters: &mut Clusters) {
    for (mention, phrase) in mentions.phrases.iter().enumerate() {
        if let Some(bearer) = renamed(mentions, mention) {
            clusters.join(mention, bearer, RIGHT);
        }
        let antecedent = match phrase.kind {
            Kind::Name => apposed(mentions, mention)
                .or_else(|| named(mentions, mention))
                .or_else(|| led_in(mentions, clusters, mention)),
            Kind::Definite | Kind::Indefinite | Kind::Possessed | Kind::Bare => apposed(mentions, mention),
            _ => None,
        };
        antecedent.into_iter().for_each(|antecedent| clusters.join_if_allowed(mention, antecedent, RIGHT));
    }
}

/// "Edith Marlow (née Carver)" and "Ada Orwin, also known as Dot". These names need share no word.
fn renamed(mentions: &Mentions, mention: usize) -> Option<usize> {
    const CUES: [&[&str]; 8] = [
        &["née"],
        &["nee"],
        &["né"],
        &["born"],
        &["alias"],
        &["aka"],
        &["also", "known", "as"],
        &["better", "known", "as"],
    ];
    let (document, name) = (mentions.layout.document, mentions.phrases[mention].name.as_ref()?);
    let is_at = |word: usize, wanted: &str| plain(document.form(word)) == wanted;
    // The parser may take the cue for a part of the name.
    let end = name.words.start
        + usize::from(name.words.len() > 1 && document.form(name.words.start).starts_with(char::is_lowercase));
    let is_cue = |cue: &&[&str]| cue.len() < end && cue.iter().zip(end - cue.len()..).all(|(it, word)| is_at(word, it));
    if end == 0 || !document.form(end - 1).starts_with(['n', 'b', 'a']) {
        return None;
    }
    let start = end - CUES.into_iter().find(is_cue)?.len();
    let before = (0..start).rev().take(2).find(|&word| !matches!(document.form(word), "(" | ","))?;
    let ends_there =
        |&other: &usize| mentions.phrases[other].name.as_ref().is_some_and(|it| it.words.end == before + 1);
    let bearer = (mention.saturating_sub(4)..mention).filter(|&other| mentions.is_likely(other)).find(ends_there)?;
    let is_date = mentions.phrases[mention].r#type == taleweft_document::EntityType::Time;
    let is_born = is_at(start, "born") && !mentions.phrases[mention].is_one_person();
    (mentions.phrases[bearer].is_one_person() && !is_date && !is_born).then_some(bearer)
}

/// "Ada Orwin, the mayor" and "the mayor, Ada Orwin".
fn apposed(mentions: &Mentions, mention: usize) -> Option<usize> {
    let other = mentions.governor(mention, "appos")?;
    let [a, b] = [mention, other].map(|at| &mentions.phrases[at]);
    let is_name_and_noun = a.kind == Kind::Name && b.kind.is_noun() || a.kind.is_noun() && b.kind == Kind::Name;
    (is_name_and_noun && a.is_one_person() && b.is_one_person()).then_some(other)
}

/// "A girl named Ada" and "the driver was identified as Bo Lind".
fn named(mentions: &Mentions, mention: usize) -> Option<usize> {
    let (word, words, tree) = (mentions.word(mention), &mentions.layout.document.words, &mentions.layout.tree);
    let verb = word.head.filter(|&verb| matches!(&*words[verb].lemma, "name" | "call" | "identify" | "know"))?;
    let marker = tree.child_by(mentions.phrases[mention].head, "case").map(|case| &*words[case].lemma);
    let gives_name = if matches!(&*words[verb].lemma, "name" | "call") { None } else { Some("as") };
    let bearer = if words[verb].base_relation() == "acl" && words[verb].xpos == "VBN" {
        tree.child_by(verb, "nsubj").is_none().then_some(words[verb].head?)
    } else {
        tree.child_by(verb, "nsubj:pass").filter(|_| words[verb].lemma == "identify")
    };
    let bearer = mentions.at(bearer.filter(|_| marker == gives_name)?)?;
    let [name, other] = [mention, bearer].map(|at| &mentions.phrases[at]);
    (verb < name.head && name.r#type == other.r#type && !other.is_plural && !other.kind.is_pronoun()).then_some(bearer)
}

/// News tells of "a pilot" in its lead, and opens the next sentence with his name.
fn led_in(mentions: &Mentions, clusters: &Clusters, mention: usize) -> Option<usize> {
    let (layout, phrase) = (&mentions.layout, &mentions.phrases[mention]);
    let (words, sentence) = (&layout.document.words, mentions.sentence(mention));
    let name = phrase.name.as_ref().filter(|name| name.parts.len() > 1 && name.title.is_none())?;
    let opens = (1..=2).contains(&sentence) && layout.starts_sentence(name.words.start) && mentions.is_subject(mention);
    let speaks = mentions.word(mention).head.is_some_and(|verb| SPEECH_TAG_VERBS.has(&words[verb].lemma));
    if !opens || speaks || !phrase.is_one_person() || clusters.profile(mention).first < mention {
        return None;
    }
    let has_age = words.get(name.words.end + 1).is_some_and(|word| word.upos == Upos::Num);
    let in_sentence = |number: usize| mentions.within(layout.document.words_in(layout.document.sentences[number]));
    let lead = || in_sentence(0).take(32).map(|at| (at, &mentions.phrases[at]));
    let is_retold =
        |own: usize| lead().any(|(_, other)| other.kind.is_noun() && other.lemma == mentions.phrases[own].lemma);
    let mut unnamed = lead().filter(|&(at, other)| {
        let is_argument = matches!(mentions.word(at).base_relation(), "nsubj" | "obj");
        other.kind == Kind::Indefinite && other.is_one_person() && is_argument && clusters.profile(at).name.is_none()
    });
    let (first, _) = unnamed.next()?;
    let is_news = has_age || layout.starts_paragraph(name.words.start) && in_sentence(sentence).take(32).any(is_retold);
    (is_news && unnamed.next().is_none()).then_some(first)
}
