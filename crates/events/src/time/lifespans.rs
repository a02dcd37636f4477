//! When people were born and died, from which their ages count.

use rustc_hash::FxHashMap;
use taleweft_document::{DateRange, EntityType, Precision};

use super::attachment::{Bearing, Expression};
use super::clauses::Clauses;
use super::semantics::Meaning;

/// Shorter ranges after a name are more often terms of office.
pub(super) const SHORTEST_LIFE: i32 = 20;
/// The most words between a bracket's opening and its first date, which other spellings of the name may fill.
const LONGEST_PREAMBLE: usize = 30;

/// For each entity, a date with the expression that gave it.
#[derive(Default)]
pub(super) struct Lives {
    pub births: FxHashMap<usize, (DateRange, usize)>,
    pub deaths: FxHashMap<usize, (DateRange, usize)>,
}

impl Lives {
    pub fn new(clauses: &Clauses, expressions: &[Expression]) -> Self {
        let mut lives = Self::default();
        for (number, expression) in expressions.iter().enumerate() {
            let Meaning::Known(range) = expression.phrase.meaning else { continue };
            let is_birth = |&event: &usize| clauses.events[event].verb == "bear" && expression.bearing == Bearing::At;
            let birth = expression.event.filter(is_birth);
            let named = name_before_bracket(clauses, expression);
            if let (Some(entity), true) = (named, range.end().year() - range.start().year() >= SHORTEST_LIFE) {
                lives.births.entry(entity).or_insert((range.start().into(), number));
                lives.deaths.entry(entity).or_insert((range.end().into(), number));
            } else if let Some(birth) = birth
                && let Some(entity) = named.or(clauses.protagonist(birth))
            {
                lives.births.entry(entity).or_insert((range, number));
            }
        }
        lives
    }

    /// The years in which an entity was of an age.
    pub fn at_age(&self, entity: usize, age: i32) -> Option<DateRange> {
        let birth = self.births.get(&entity)?.0;
        let first = birth.start().coarsened(Precision::Year).shifted(age, Precision::Year)?;
        let last = birth.end().coarsened(Precision::Year).shifted(age + 1, Precision::Year)?;
        let death = self.deaths.get(&entity).map(|(death, _)| death.end().coarsened(Precision::Year));
        DateRange::new(first, death.map_or(last, |death| death.min(last)))
    }
}

/// The person in "Ada Orwin (1901–1980)".
fn name_before_bracket(clauses: &Clauses, expression: &Expression) -> Option<usize> {
    let (syntax, first) = (clauses.syntax, *expression.phrase.words.start());
    let is_bracket = |&word: &usize| matches!(syntax.lemma(word), "(" | ")");
    let opening =
        (first.saturating_sub(LONGEST_PREAMBLE)..first).rfind(is_bracket).filter(|&word| syntax.lemma(word) == "(")?;
    let mut name = opening.checked_sub(1)?;
    if syntax.entities[name].is_none() {
        name = syntax.head(name)?;
    }
    syntax.entities[name].filter(|_| syntax.entity_type(name) == Some(EntityType::Person))
}
