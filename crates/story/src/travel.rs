//! How long the way between two places takes.

use crate::{Leg, Pace, Place, Story, StoryKind, Travel};
use rustc_hash::FxHashMap;

/// Streets are about so much longer than the straight line.
const DETOUR: f64 = 1.3;

impl Story {
    /// Measures the way to each stop of a tour again, along its main line as that now runs.
    ///
    /// The first way starts at the place that the tour was asked for from. A step off the main line has none.
    pub fn measure_legs(&mut self) {
        if self.kind != Some(StoryKind::Tour) && self.steps.iter().all(|step| step.leg.is_none()) {
            return;
        }
        let request = self.request.clone().unwrap_or_default();
        let (mut here, mut legs) = (request.near.as_ref(), FxHashMap::default());
        for step in self.main_line() {
            let Some(place) = &step.place else { continue };
            // A leg may have a way of its own, but any short one is walked.
            let travel = step.leg.map(|leg| leg.travel).filter(|&own| own != Travel::Walk).unwrap_or(request.travel);
            let leg = here.replace(place).map(|from| travel.leg(request.pace, from, place));
            legs.extend(leg.filter(|leg| leg.metres > 0.0).map(|leg| (step.id.clone(), leg)));
        }
        for step in &mut self.steps {
            step.leg = legs.remove(&step.id);
        }
    }
}

impl Travel {
    /// The way between two places. What is quicker on foot is walked.
    pub fn leg(self, pace: Pace, from: &Place, to: &Place) -> Leg {
        let kilometres = from.kilometres_to(to) * DETOUR;
        let by = |travel: Self| {
            // Engines go slowly for the first ten kilometres, which are in town.
            let driven = |town: f64, country: f64| kilometres.min(10.0) / town + (kilometres - 10.0).max(0.0) / country;
            let minutes = match travel {
                Self::Walk => 60.0 * kilometres / (4.8 * pace.factor()),
                Self::Cycle => 1.0 + 60.0 * kilometres / (15.0 * pace.factor()),
                Self::Transit => 8.0 + 60.0 * driven(22.0, 70.0),
                Self::Drive => 5.0 + 60.0 * driven(25.0, 80.0),
            };
            Leg { travel, metres: (kilometres * 1000.0).round(), minutes: (minutes * 10.0).round() / 10.0 }
        };
        let (walked, own) = (by(Self::Walk), by(self));
        if own.minutes < walked.minutes { own } else { walked }
    }

    /// The farthest that a stop can be, as the crow flies, to be reached in so many minutes.
    pub fn reach(self, pace: Pace, minutes: f64) -> f64 {
        let speed = match self {
            Self::Walk => 4.8 * pace.factor(),
            Self::Cycle => 15.0 * pace.factor(),
            Self::Transit => 70.0,
            Self::Drive => 80.0,
        };
        speed * minutes / 60.0 / DETOUR
    }
}
