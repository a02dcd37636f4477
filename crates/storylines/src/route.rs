//! A short way through the places that are most worth the time.

use taleweft_story::Place;

/// A place that a route may take in.
pub(crate) struct Stop {
    pub place: Place,
    pub worth: f64,
    /// The time spent there.
    pub minutes: f64,
}

/// The numbers of the stops to visit, in order. Without a `start`, the route may begin at any stop.
pub(crate) fn plan(
    stops: &[Stop],
    start: Option<&Place>,
    budget: f64,
    minutes: impl Fn(&Place, &Place) -> f64,
) -> Vec<usize> {
    let between: Vec<Vec<f64>> =
        stops.iter().map(|from| stops.iter().map(|to| minutes(&from.place, &to.place)).collect()).collect();
    let first: Vec<f64> = stops.iter().map(|stop| start.map_or(0.0, |start| minutes(start, &stop.place))).collect();
    // The way from the stop before a place in the route, or from the start.
    let way = |route: &[usize], at: usize, to: usize| if at == 0 { first[to] } else { between[route[at - 1]][to] };
    let length =
        |route: &[usize]| (0..route.len()).map(|at| way(route, at, route[at]) + stops[route[at]].minutes).sum::<f64>();
    let grown = |seed: usize| {
        let mut route = vec![seed];
        route.retain(|_| length(&[seed]) <= budget);
        loop {
            let spare = budget - length(&route);
            let places = (0..stops.len())
                .filter(|stop| !route.contains(stop))
                .flat_map(|stop| (0..=route.len()).map(move |at| (stop, at)));
            let costs = places.map(|(stop, at)| {
                let onward = route.get(at).map_or(0.0, |&next| between[stop][next] - way(&route, at, next));
                (stop, at, way(&route, at, stop) + onward + stops[stop].minutes)
            });
            let gain = |&(stop, _, cost): &(usize, usize, f64)| stops[stop].worth / cost.max(0.1);
            let best = costs.filter(|(_, _, cost)| *cost <= spare).max_by(|a, b| gain(a).total_cmp(&gain(b)));
            let Some((stop, at, _)) = best else { return route };
            route.insert(at, stop);
            // Turning a stretch round undoes crossings.
            let saving = |route: &[usize], from: usize, to: usize| {
                let onward =
                    route.get(to + 1).map_or(0.0, |&next| between[route[to]][next] - between[route[from]][next]);
                way(route, from, route[from]) - way(route, from, route[to]) + onward
            };
            let count = route.len();
            let stretches = || (0..count).flat_map(|from| (from + 1..count).map(move |to| (from, to)));
            while let Some((from, to)) = stretches().find(|&(from, to)| saving(&route, from, to) > 0.01) {
                route[from..=to].reverse();
            }
        }
    };
    let mut seeds: Vec<usize> = (0..stops.len()).collect();
    seeds.sort_by(|&a, &b| stops[b].worth.total_cmp(&stops[a].worth));
    let worth = |route: &[usize]| route.iter().map(|&stop| stops[stop].worth).sum::<f64>();
    seeds.into_iter().take(6).map(grown).rev().max_by(|a, b| worth(a).total_cmp(&worth(b))).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use taleweft_story::{Pace, Travel};

    use super::*;

    fn stop(east: f64, north: f64) -> Stop {
        Stop { place: Place { name: String::new(), latitude: north, longitude: east }, worth: 1.0, minutes: 2.0 }
    }

    fn walk(from: &Place, to: &Place) -> f64 {
        Travel::Walk.leg(Pace::Normal, from, to).minutes
    }

    #[test]
    fn stops_along_a_street_come_in_its_order() {
        let stops = [0.003, 0.001, 0.5, 0.004, 0.002].map(|east| stop(east, 0.0));
        assert_eq!(plan(&stops, Some(&stop(0.0, 0.0).place), 60.0, walk), [1, 4, 0, 3]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 48, ..ProptestConfig::default() })]

        #[test]
        fn a_route_fits_its_time(points in prop::collection::vec((0.0..0.03, 0.0..0.03), 0..12), budget in 0.0..120.0) {
            let stops: Vec<Stop> = points.into_iter().map(|(east, north)| stop(east, north)).collect();
            let mut here = &stop(0.0, 0.0).place;
            let (mut route, mut minutes) = (plan(&stops, Some(here), budget, walk), 0.0);
            for &at in &route {
                minutes += walk(here, &stops[at].place) + stops[at].minutes;
                here = &stops[at].place;
            }
            prop_assert!(minutes <= budget + 1e-6);
            route.sort_unstable();
            prop_assert!(route.windows(2).all(|pair| pair[0] != pair[1]));
        }
    }
}
