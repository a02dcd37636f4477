//! Writes entities as CorefUD's brackets: `Entity=(e1-person-2` on a mention's first word, `Entity=e1)` on its last.

use std::cmp::Reverse;

use super::escape::escape_name;
use crate::Document;

/// What our opening brackets hold. `other` has the confidence, and on a first mention the entity's own fields.
pub(super) const ATTRIBUTES: &str = "eid-etype-head-other";

/// For each word, its `Entity`, `SplitAnte`, `QuoteWords`, `QuoteSpeaker` and `QuoteAddressee` attributes, or nothing.
pub(super) fn write(document: &Document) -> Vec<String> {
    // CorefUD wants ids that are unique in a file, and they must not depend on the other documents in it.
    let hash =
        document.id.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    let id = |entity: usize| format!("d{hash:08x}.e{entity}");
    let mut mentions = Vec::new();
    for (number, entity) in document.entities.iter().enumerate() {
        let each = entity.mentions.iter().enumerate();
        mentions.extend(each.map(|(nth, mention)| (document.words_in(mention.span()), mention.head, number, nth)));
    }
    mentions.sort_by_key(|(words, ..)| (words.start, Reverse(words.end)));

    let mut brackets = vec![<[String; 3]>::default(); document.words.len()];
    let mut open_ends = vec![Vec::new(); document.entities.len()];
    for (words, head, number, nth) in mentions {
        // Brackets of one id must nest, so a mention that crosses another is written as the only part of a broken one.
        open_ends[number].retain(|&end| end > words.start);
        let crosses = open_ends[number].iter().any(|&end| end < words.end);
        open_ends[number].extend((!crosses).then_some(words.end));
        let label = id(number) + if crosses { "[1/1]" } else { "" };
        let entity = &document.entities[number];
        let [_, opening, members] = &mut brackets[words.start];
        *opening += &format!("({label}-{}-{}", entity.r#type, head - words.start + 1);
        *opening += &format!("-confidence:{}", entity.mentions[nth].confidence.abs());
        if nth == 0 {
            *opening += &format!(",name:{}", escape_name(&entity.name));
            opening.extend(entity.aliases.iter().map(|alias| format!(",alias:{}", escape_name(alias))));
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
