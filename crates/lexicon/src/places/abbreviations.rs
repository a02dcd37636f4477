//! The short forms of states and provinces that follow a town's name: "Paris, TX", "Fresno, Calif.".

use super::{Place, PlaceKind, candidates};

/// Those of the United States, Canada and Australia: the post's, and the newspapers'.
const STATES: &str = "Alabama=AL Ala.;Alaska=AK;Arizona=AZ Ariz.;Arkansas=AR Ark.;California=CA Calif. Cal.;\
    Colorado=CO Colo.;Connecticut=CT Conn.;Delaware=DE Del.;Florida=FL Fla.;Georgia=GA Ga.;Hawaii=HI;Idaho=ID;\
    Illinois=IL Ill.;Indiana=IN Ind.;Iowa=IA;Kansas=KS Kan. Kans.;Kentucky=KY Ky.;Louisiana=LA La.;Maine=ME;\
    Maryland=MD Md.;Massachusetts=MA Mass.;Michigan=MI Mich.;Minnesota=MN Minn.;Mississippi=MS Miss.;Missouri=MO Mo.;\
    Montana=MT Mont.;Nebraska=NE Neb. Nebr.;Nevada=NV Nev.;New Hampshire=NH N.H.;New Jersey=NJ N.J.;\
    New Mexico=NM N.M.;New York=NY N.Y.;North Carolina=NC N.C.;North Dakota=ND N.D.;Ohio=OH;Oklahoma=OK Okla.;\
    Oregon=OR Ore.;Pennsylvania=PA Pa. Penn.;Rhode Island=RI R.I.;South Carolina=SC S.C.;South Dakota=SD S.D.;\
    Tennessee=TN Tenn.;Texas=TX Tex.;Utah=UT;Vermont=VT Vt.;Virginia=VA Va.;Washington=WA Wash.;\
    West Virginia=WV W.Va.;Wisconsin=WI Wis. Wisc.;Wyoming=WY Wyo.;\
    Alberta=AB Alta.;British Columbia=BC B.C.;Manitoba=MB;New Brunswick=NB N.B.;Nova Scotia=NS N.S.;Ontario=ON Ont.;\
    Quebec=QC Que.;Saskatchewan=SK Sask.;\
    New South Wales=NSW;Queensland=QLD Qld;Victoria=VIC Vic;Tasmania=TAS Tas;Western Australia=WA;South Australia=SA";

/// These also stand after a town for other reasons: as words, cities, countries, degrees and titles.
const AMBIGUOUS: [&str; 19] = [
    "OK", "IN", "OR", "ME", "HI", "OH", "ON", "ID", "LA", "NY", "N.Y.", "CA", "DE", "IL", "CO", "SA", "MA", "MD",
    "Miss.",
];

/// The states whose short form the text starts with, and whether it can mean nothing else there.
pub(super) fn states_at(text: &str) -> Option<(Vec<Place>, bool)> {
    let text = text.trim_start();
    let word = &text[..text.find(|it: char| !it.is_ascii_alphabetic() && it != '.').unwrap_or(text.len())];
    let (mut states, mut is_certain) = (Vec::new(), false);
    for (name, forms) in STATES.split(';').filter_map(|state| state.split_once('=')) {
        if let Some(form) = forms.split(' ').find(|&form| word == form || word.strip_suffix('.') == Some(form)) {
            states.extend(candidates(name).into_iter().filter(|place| place.kind == PlaceKind::Region));
            // "In London, PA Media reported"
            is_certain =
                !AMBIGUOUS.contains(&form) && !text[form.len()..].trim_start().starts_with(char::is_alphabetic);
        }
    }
    (!states.is_empty()).then_some((states, is_certain))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_gazetteer_has_every_state() {
        let forms = super::STATES.split(';').flat_map(|state| state.split_once('=').unwrap().1.split(' '));
        assert_eq!(forms.filter(|form| super::states_at(form).is_none()).collect::<Vec<_>>(), [""; 0]);
    }
}
