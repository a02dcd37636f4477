//! Writes entities as CorefUD's brackets: `Entity=(e1-person-2` on a mention's first word, `Entity=e1)` on its last.

use std::cmp::Reverse;
use std::ops::Range;

use super::escape::escape_name;
use crate::Document;

/// What our opening brackets hold. `other` has the confidence, the words that a shortened mention has
/// `before` and `after` its brackets, and on a first mention the entity's own fields.
pub(super) const ATTRIBUTES: &str = "eid-etype-head-other";

/// For each word, its `Entity`, `SplitAnte`, `QuoteWords`, `QuoteSpeaker` and `QuoteAddressee` attributes, or nothing.
pub(super) fn write(document: &Document) -> Vec<String> {
    // CorefUD wants ids that are unique in a file, and they must not depend on the other documents in it.
    let hash =
        document.id.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    let id = |entity: usize| format!("d{hash:08x}.e{entity}");
    let mut mentions = Vec::new();
    for (number, entity) in document.entities.iter().enumerate() {
        let whole: Vec<_> = entity.mentions.iter().map(|it| (document.words_in(it.span()), it.head)).collect();
        let each = nested(&whole).into_iter().zip(whole).enumerate();
        mentions.extend(each.map(|(nth, (words, (whole, head)))| (words, whole, head, number, nth)));
    }
    mentions.sort_by_key(|(words, ..)| (words.start, Reverse(words.end)));

    let mut brackets = vec![<[String; 3]>::default(); document.words.len()];
    for (words, whole, head, number, nth) in mentions {
        let label = id(number);
        let entity = &document.entities[number];
        let [_, opening, members] = &mut brackets[words.start];
        *opening += &format!("({label}-{}-{}", entity.r#type, head - words.start + 1);
        *opening += &format!("-confidence:{}", entity.mentions[nth].confidence.abs());
        let cut = [("before", words.start - whole.start), ("after", whole.end - words.end)];
        opening.extend(cut.iter().filter(|(_, count)| *count > 0).map(|(side, count)| format!(",{side}:{count}")));
        if nth == 0 {
            *opening += &format!(",name:{}", escape_name(&entity.name));
            opening.extend(entity.aliases.iter().map(|alias| format!(",alias:{}", escape_name(alias))));
            opening.extend(entity.renamed.then_some(",renamed:yes"));
            opening.extend(entity.gender.map(|gender| format!(",gender:{gender}")));
            opening.extend(entity.number.map(|number| format!(",number:{number}")));
            members.extend(entity.members.iter().map(|&member| format!(",{}<{}", id(member), id(number))));
        }
        if words.len() == 1 {
            opening.push(')');
        } else {
            brackets[words.end - 1][0].insert_str(0, &format!("{label})"));
        }
    }
    let attributes = |[closing, opening, members]: [String; 3]| {
        let both = match (closing.is_empty(), opening.matches('(').count() == opening.matches(')').count()) {
            (true, _) if opening.is_empty() => return opening,
            (_, true) => opening + &closing,
            (_, false) => closing + &opening,
        };
        members
            .strip_prefix(',')
            .map_or_else(|| format!("Entity={both}"), |pairs| format!("Entity={both}|SplitAnte={pairs}"))
    };
    let mut attributes: Vec<String> = brackets.into_iter().map(attributes).collect();
    for quote in &document.quotes {
        let words = document.words_in(quote.span());
        let own = &mut attributes[words.start];
        *own += &format!("{}QuoteWords={}", if own.is_empty() { "" } else { "|" }, words.len());
        own.extend(quote.speaker.map(|speaker| format!("|QuoteSpeaker={}", id(speaker))));
        own.extend(quote.addressee.map(|addressee| format!("|QuoteAddressee={}", id(addressee))));
    }
    attributes
}

/// The words of one entity's mentions, given with their heads. Brackets of one id must nest, so a mention that crosses
/// another keeps only the side that has its head.
fn nested(mentions: &[(Range<usize>, usize)]) -> Vec<Range<usize>> {
    let mut spans: Vec<_> = mentions.iter().map(|(words, _)| words.clone()).collect();
    let mut order: Vec<usize> = (0..spans.len()).collect();
    order.sort_by_key(|&at| (spans[at].start, Reverse(spans[at].end)));
    let mut open = Vec::<Range<usize>>::new();
    for at in order {
        let (words, head) = (&mut spans[at], mentions[at].1);
        open.retain(|other| other.end > words.start);
        let crossing = |words: &Range<usize>, other: &Range<usize>| {
            let leaves = other.start < words.start && words.start < other.end && other.end < words.end;
            let enters = words.start < other.start && other.start < words.end && words.end < other.end;
            leaves.then_some(other.end).or(enters.then_some(other.start))
        };
        while let Some(edge) = open.iter().find_map(|other| crossing(words, other)) {
            *words = if head < edge { words.start..edge } else { edge..words.end };
        }
        open.push(words.clone());
    }
    spans
}
