//! The gazetteer, against an atlas.

use taleweft_lexicon::places::{self, PlaceKind, Point};

#[test]
fn names_ignore_case_and_accents_and_have_english_alternatives() {
    for (name, wanted) in [
        ("KOLN", "Köln"),
        ("Cologne", "Köln"),
        ("Ko\u{308}ln", "Köln"),
        ("the U.S.", "United States"),
        ("Britain", "United Kingdom"),
        ("Bombay", "Mumbai"),
        ("Kiev", "Kyiv"),
        ("St. Petersburg", "Saint Petersburg"),
        ("Weissensee", "Weißensee"),
        ("Washington, D.C.", "Washington"),
    ] {
        assert_eq!(places::candidates(name).first().map(|place| place.name), Some(wanted), "{name}");
    }
    for name in ["", "the", "Narnia", "\u{10ffff}"] {
        assert_eq!(places::candidates(name), []);
    }
}

#[test]
fn the_other_places_and_population_choose() {
    let cases: &[(_, &[&str], _)] = &[
        ("", &["Paris"], Some((48.9, 2.3))),
        ("", &["Paris, Texas"], Some((33.7, -95.6))),
        ("Born in Paris, Texas, she sang.", &["Paris", "Texas"], Some((33.7, -95.6))),
        ("He flew from Texas to Paris.", &["Paris", "Texas"], Some((48.9, 2.3))),
        ("They saw Berlin, France and Spain.", &["Berlin", "France", "Spain"], Some((52.5, 13.4))),
        ("", &["Berlin, Ohio"], None),
        ("She died in Bel Air, Los Angeles, California.", &["Bel Air"], None),
        ("He was born in Potsdam, Ohio.", &["Potsdam"], None),
        ("They saw Potsdam, France, Spain and Italy.", &["Potsdam"], Some((52.4, 13.1))),
        ("They saw Potsdam, France, and Spain.", &["Potsdam"], Some((52.4, 13.1))),
        ("In Potsdam, France protested.", &["Potsdam"], Some((52.4, 13.1))),
        ("They saw Potsdam, Leipzig.", &["Potsdam"], Some((52.4, 13.1))),
        ("", &["Mitte", "Berlin"], Some((52.5, 13.4))),
        ("", &["Cambridge", "Boston"], Some((42.4, -71.1))),
        ("", &["Cambridge", "England"], Some((52.2, 0.1))),
        ("", &["Birmingham", "Alabama"], Some((33.5, -86.8))),
        ("", &["Georgia", "Atlanta"], Some((32.7, -83.5))),
        ("", &["Georgia", "Russia", "US"], Some((42.0, 43.5))),
        ("", &["New York"], Some((40.7, -74.0))),
        ("", &["Washington"], Some((38.9, -77.0))),
        ("", &["Germany"], Some((51.1, 10.3))),
    ];
    for &(text, names, wanted) in cases {
        let chosen = places::choose(text, names)[0];
        let error = chosen.zip(wanted).map(|(place, (latitude, longitude))| {
            place.point.kilometres_to(Point { latitude, longitude }) / if place.kind.is_area() { 150.0 } else { 15.0 }
        });
        assert!(error.map_or(chosen.is_some() == wanted.is_some(), |error| error < 1.0), "{names:?}: {chosen:?}");
    }
}

#[test]
fn near_places_are_those_of_a_full_scan() {
    // The second point is beside the date line.
    for point in [Point { latitude: 52.52, longitude: 13.4 }, Point { latitude: -17.0, longitude: -179.9 }] {
        let near = places::near(point, 300.0);
        let scanned = places::all().filter(|place| !place.kind.is_area() && place.point.kilometres_to(point) <= 300.0);
        assert_eq!(near.len(), scanned.count());
        assert!(!near.is_empty() && near.is_sorted_by_key(|(_, distance)| *distance));
    }
}

#[test]
fn search_completes_names() {
    assert_eq!(places::search("berl", 1)[0].name, "Berlin");
    assert_eq!(places::search("new y", 2).len(), 2);
    assert!(places::search("st", 500).iter().any(|place| place.name == "Stuttgart"));
    assert_eq!(places::search(" ", 5), []);
    let around: Vec<_> =
        places::search("houst", 1)[0].surroundings().iter().map(|area| (area.name, area.kind)).collect();
    assert_eq!(around, [("Texas", PlaceKind::Region), ("United States", PlaceKind::Country)]);
}
