//! How long the way between two places takes.

use crate::{Leg, Pace, Place, Travel};

/// Streets are about so much longer than the straight line.
const DETOUR: f64 = 1.3;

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
