//! Verbs that leave it to a noun to say what happens: "take a walk".

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// Each light verb with its nouns. A noun whose verb is another word has that after a colon. Pairs that are as often
/// literal ("give an order", but not "take an order" or "make a record") are left out.
const PAIRS: [(&str, &str); 19] = [
    (
        "take",
        "walk stroll look glance peek peep step ride drive swim dip dive plunge leap jump nap rest bath:bathe shower
        breath:breathe sip bite gulp swig sniff drink puff seat:sit tour hike jog vote decision:decide guess
        photograph photo:photograph measurement:measure revenge:avenge aim gamble tumble action:act refuge:shelter
        trip:travel journey fall shot:shoot run turn peer snooze sail bow oath:swear flight:flee",
    ),
    (
        "make",
        "decision:decide announcement:announce choice:choose attempt effort:try promise pledge vow offer
        proposal:propose suggestion:suggest recommendation:recommend request demand appeal plea:plead claim
        allegation:allege accusation:accuse complaint:complain comment remark statement:state speech:speak
        declaration:declare confession:confess admission:admit apology:apologize reply answer response:respond
        inquiry:inquire enquiry:enquire call threat:threaten prediction:predict observation:observe
        discovery:discover arrest attack raid visit journey trip:travel voyage tour escape retreat return
        entrance:enter entry:enter exit appearance:appear debut landing:land stop move leap dash rush start
        recovery:recover change adjustment:adjust improvement:improve alteration:alter correction:correct repair
        payment:pay purchase donation:donate contribution:contribute investment:invest bid bet sacrifice
        preparation:prepare arrangement:arrange plan search examination:examine inspection:inspect
        assessment:assess comparison:compare calculation:calculate estimate guess assumption:assume mention
        reference:refer use progress gesture bow wish protest objection:object ruling:rule concession:concede
        order run error:err grab lunge sprint climb ascent:ascend descent:descend crossing:cross detour turn getaway:escape
        deposit withdrawal:withdraw transfer sale:sell delivery:deliver booking:book reservation:reserve
        selection:select application:apply submission:submit assertion:assert
        disclosure:disclose revelation:reveal diagnosis:diagnose forecast analysis:analyze study check survey
        investigation:investigate assault advance approach departure:depart modification:modify revision:revise
        amendment:amend addition:add reduction:reduce cut substitution:substitute compromise agreement:agree
        commitment:commit toast joke sketch recording:record rescue",
    ),
    (
        "give",
        "kiss hug push shove pull tug kick slap punch pat squeeze shake nudge knock smile grin nod wink wave laugh
        chuckle sigh groan gasp cry shout scream shriek yell roar growl grunt cough sob shudder shrug jump glance
        answer reply response:respond explanation:explain description:describe warning:warn advice:advise order
        instruction:instruct command permission:permit approval:approve consent assurance:assure promise
        testimony:testify speech:speak talk lecture presentation:present performance:perform
        demonstration:demonstrate support help assistance:assist encouragement:encourage thanks:thank chase
        blessing:bless beating:beat toast salute bow whistle snort sniff hiss howl bark bellow giggle moan yawn blink frown
        stare look twist rub wipe polish scrub stir tap poke prod scolding:scold thrashing:thrash",
    ),
    (
        "have",
        "look glance walk stroll swim bath:bathe shower wash shave nap rest sleep dream drink smoke laugh cry talk
        chat conversation:converse discussion:discuss argument:argue quarrel fight meeting:meet dance try
        chuckle giggle cuddle snooze sip bite peek think debate dispute fall crash collision:collide",
    ),
    ("do", "dance cleaning:clean cooking:cook shopping:shop washing:wash research search damage harm"),
    ("pay", "visit compliment"),
    (
        "hold",
        "meeting:meet talk discussion:discuss debate vote protest demonstration:demonstrate negotiation:negotiate",
    ),
    (
        "carry out",
        "attack raid search investigation:investigate inspection:inspect examination:examine test experiment survey
        review bombing:bomb killing:kill murder execution:execute assassination:assassinate robbery:rob arrest repair
        research",
    ),
    (
        "conduct",
        "attack raid search investigation:investigate inspection:inspect examination:examine test experiment survey
        review interview research study analysis:analyze negotiation:negotiate",
    ),
    ("commit", "murder robbery:rob theft:steal assault rape burglary:burgle forgery:forge sin"),
    ("launch", "attack assault raid invasion:invade investigation:investigate search appeal"),
    ("stage", "protest demonstration:demonstrate attack raid strike march"),
    ("issue", "warning:warn apology:apologize denial:deny threat:threaten appeal"),
    ("deliver", "speech:speak lecture warning:warn"),
    ("reach", "decision:decide agreement:agree conclusion:conclude"),
    ("let out", "cry scream shout shriek yell sigh groan gasp laugh roar"),
    ("heave", "sigh"),
    ("file", "complaint:complain appeal lawsuit:sue suit:sue application:apply petition objection:object"),
    ("lodge", "complaint:complain appeal protest objection:object application:apply"),
];

type Nouns = FxHashMap<&'static str, &'static str>;

static VERBS: LazyLock<FxHashMap<&str, (Option<&str>, Nouns)>> = LazyLock::new(|| {
    let entry = |(light, nouns): (&'static str, &'static str)| {
        let (verb, particle) = light.split_once(' ').map_or((light, None), |(verb, particle)| (verb, Some(particle)));
        let nouns = nouns.split_whitespace().map(|noun| noun.split_once(':').unwrap_or((noun, noun)));
        (verb, (particle, nouns.collect()))
    };
    PAIRS.into_iter().map(entry).collect()
});

/// The one verb for a light verb with its particle and its noun, all as lemmas: "decide" for "make" and "decision".
pub fn verb_of_light_verb(verb: &str, particle: Option<&str>, noun: &str) -> Option<&'static str> {
    VERBS.get(verb).filter(|(own, _)| *own == particle)?.1.get(noun).copied()
}

#[cfg(test)]
mod tests {
    use crate::{Pos, is_lemma};

    #[test]
    fn every_pair_has_a_noun_and_a_verb_of_the_dictionary() {
        let pairs = super::VERBS.values().flat_map(|(_, nouns)| nouns);
        let unknown: Vec<_> =
            pairs.filter(|(noun, verb)| !is_lemma(noun, Pos::Noun) || !is_lemma(verb, Pos::Verb)).collect();
        assert!(unknown.is_empty(), "{unknown:?}");
    }
}
