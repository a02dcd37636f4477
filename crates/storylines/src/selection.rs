//! The excerpts that tell most in the reader's time, in the order of time.

use taleweft_document::{Date, DateRange};
use taleweft_search::keep_best;

use crate::Teller;
use crate::error::Result;
use crate::excerpt::Excerpt;
use crate::generation::Brief;

/// The most excerpts that are weighed against each other, beyond those that the time has room for.
const SHORTLIST: usize = 150;

impl Teller<'_> {
    /// Takes the heaviest excerpts that repeat nothing and lie apart in time, after those that are `certain`.
    /// No document gives more than `most_of_one`.
    pub(crate) fn choose(
        &self,
        brief: &Brief,
        certain: Vec<Excerpt>,
        mut offered: Vec<Excerpt>,
        most_of_one: usize,
    ) -> Result<Vec<Excerpt>> {
        let request = brief.request;
        let is_ahead =
            |it: &Excerpt| brief.since.zip(it.date).is_none_or(|(since, date)| date.start() >= since.start());
        offered.retain(|excerpt| is_ahead(excerpt) && brief.told.iter().all(|told| !excerpt.repeats(told)));
        offered.iter_mut().for_each(|excerpt| excerpt.weight *= excerpt.liking(request.tone));
        keep_best(&mut offered, SHORTLIST + 6 * brief.minutes as usize, |excerpt| excerpt.weight);
        for excerpt in &mut offered {
            excerpt.place = excerpt.source.location(self.engine.library, excerpt.sentences.start)?;
            if let Some((near, place)) = request.near.as_ref().zip(excerpt.place.as_ref()) {
                excerpt.weight *= 1.0 + (-near.kilometres_to(place) / 50.0).exp() as f32;
            }
        }

        let mut days: Vec<Date> = offered.iter().filter_map(|excerpt| excerpt.date).map(DateRange::start).collect();
        days.sort();
        let period = days.get(days.len() / 10).zip(days.get(days.len() * 9 / 10)).map_or(0, |(a, b)| a.days_until(*b));
        // Steps would lie about this many days apart if they were spread evenly.
        let spacing = (period as f32 / (5.0 * brief.minutes as f32)).max(0.5);
        let (mut chosen, mut left) = (Vec::<Excerpt>::new(), brief.minutes);
        let mut certain =
            certain.into_iter().filter(|it| is_ahead(it) && brief.told.iter().all(|told| !it.overlaps(told)));
        loop {
            let best = || (0..offered.len()).rev().max_by(|&a, &b| offered[a].weight.total_cmp(&offered[b].weight));
            let excerpt = match certain.next() {
                Some(excerpt) => Excerpt {
                    place: excerpt
                        .source
                        .location(self.engine.library, excerpt.sentences.start)?
                        .filter(|_| excerpt.date.is_some()),
                    ..excerpt
                },
                None => match best() {
                    Some(at) => offered.remove(at),
                    None => break,
                },
            };
            let minutes = request.pace.minutes_to_read(excerpt.words() + 3);
            if minutes > left && !chosen.is_empty() || chosen.iter().any(|other| other.overlaps(&excerpt)) {
                continue;
            }
            left -= minutes;
            let told = chosen.iter().filter(|other| other.source.key == excerpt.source.key).count() + 1;
            offered.retain(|other| other.source.key != excerpt.source.key || told < most_of_one);
            offered.retain(|other| !other.repeats(&excerpt));
            for other in &mut offered {
                let days = other.date.zip(excerpt.date).map(|(a, b)| a.start().days_until(b.start()).abs() as f32);
                other.weight *= 1.0 - 0.3 * days.map_or(0.0, |days| (-days / spacing).exp());
                other.weight *= 1.0 - (other.likeness(&excerpt) - 0.55).max(0.0);
            }
            chosen.push(excerpt);
        }
        put_in_order(&mut chosen);
        Ok(chosen)
    }
}

/// By date, with the undated first. Where one source's dates do not tell, as with "1933" and "May 1933", its text does.
fn put_in_order(excerpts: &mut [Excerpt]) {
    excerpts.sort_by_cached_key(|it| {
        (it.date.or(it.after).map(DateRange::start), it.source.document.id.clone(), it.sentences.start)
    });
    for at in 1..excerpts.len() {
        let belongs_before = |later: &Excerpt, earlier: &Excerpt| {
            later.source.key == earlier.source.key
                && later.sentences.start < earlier.sentences.start
                && later.date.zip(earlier.date).is_some_and(|(a, b)| a.overlaps(b) && b.single().is_some())
                && earlier.date.is_some_and(|date| {
                    later.date.is_some_and(|own| date.start().precision() < own.start().precision())
                })
        };
        let passed = excerpts[..at].iter().rev().take_while(|earlier| belongs_before(&excerpts[at], earlier)).count();
        excerpts[at - passed..=at].rotate_right(1);
    }
}
