//! Words that say who claims an event, and how. All are lemmas. A list of verbs has the nouns and adjectives that
//! behave like them.

use super::STATEMENT_VERBS;

word_lists! {
    /// Their subject tells their complement as a fact.
    CLAIMING = "reveal disclose confess recall estimate predict forecast conclude rule observe mention indicate
        reiterate repeat answer proclaim boast recount swear inform assure caution protest specify post shout cry
        exclaim whisper statement announcement confession admission testimony warning" and STATEMENT_VERBS;
    /// Their complement is a charge, or a claim that the writer keeps away from.
    ALLEGING = "allege claim accuse charge suspect purport allegation accusation suspicion assertion alleged";
    /// Their object is only said to have done what follows "for", "of", "on", "over" or "with".
    ACCUSING = "accuse suspect charge indict arrest detain sue prosecute investigate question blame try arraign
        impeach extradite want";
    /// Their object is found not to have done what follows "of".
    ACQUITTING = "acquit clear exonerate innocent";
    /// Nouns for hearsay.
    RUMOURS = "rumour rumor report speculation gossip hearsay legend suggestion";
    /// They make hearsay of a clause, though not of what follows "of": "the story that he fled".
    TALES = "story tale word talk whisper";
    /// What they say is a charge.
    ACCUSERS = "prosecutor prosecution indictment lawsuit suit complaint affidavit plaintiff accuser";
    /// What they find or show is their own claim.
    FINDERS = "study report survey poll inquiry investigation review audit analysis research researcher scientist
        investigator inspector autopsy test document record court jury judge panel commission committee tribunal";
    /// What they hear is a charge.
    COURTS = "court jury inquest tribunal trial";
    /// Where there is none, their clause is left open: "no evidence that he fled".
    PROOFS = "evidence proof sign indication confirmation guarantee reason basis";
    /// Their clause may or may not hold.
    DOUBTING = "doubt doubtful likely unlikely possible probable improbable conceivable plausible possibility chance
        risk danger likelihood probability hypothesis";
    /// In the passive they give hearsay: "is said to have fled".
    RUMOURING = "say rumour rumor repute report";
    /// Their complement is an opinion.
    BELIEVING = "think believe suppose imagine fear guess assume presume reckon fancy speculate suggest belief theory
        assumption impression convinced afraid";
    /// Their subject says that their complement or their object is untrue.
    DISMISSING = "deny dismiss reject refute dispute rebut contradict disprove debunk retract recant denial";
    /// Their subject says that a report is true.
    CONFIRMING = "confirm admit acknowledge concede verify corroborate";
    /// The writer says that their complement is untrue.
    FEIGNING = "pretend feign untrue false myth lie hoax";
    /// They mark what is said as untrue: "falsely reported", "a false claim".
    FALSELY = "falsely wrongly incorrectly erroneously mistakenly wrongfully inaccurately false untrue unfounded
        baseless erroneous mistaken incorrect fake";
    /// Their object will not take place as it was to.
    CANCELLING = "cancel avert prevent avoid postpone foil thwart abort scrap forestall abandon shelve axe cancellation postponement
        prevention";
    /// Their complement is meant to take place.
    PLANNING = "plan intend aim decide agree promise threaten offer vow pledge prepare mean propose schedule set due
        about expect plot conspire resolve arrange slate decision intention proposal threat agreement";
    /// Their complement is wished for, asked for or ordered.
    WANTING = "want wish hope need order ask tell urge advise demand request recommend require like prefer beg call
        appeal invite encourage instruct command long desire eager anxious";
    /// Their complement is tried.
    TRYING = "try attempt seek struggle strive endeavour endeavor effort bid";
    /// With any noun that names an event, they say no more than that it was done.
    PERFORMING = "perform conduct undertake commit perpetrate stage mount effect";
    /// Their subject takes place when they do.
    OCCURRING = "occur happen take begin start hold come follow end last continue resume run";

    /// They make an allegation of their verb or noun.
    ALLEGEDLY = "allegedly purportedly alleged allege suspected suspect purported";
    /// They make hearsay of it.
    REPORTEDLY = "reportedly supposedly reputedly rumoured rumored rumour rumor reported report supposed";
    /// Their noun is still to come.
    FORTHCOMING = "planned plan proposed propose scheduled schedule upcoming forthcoming future intended intend
        impending imminent expected expect threatened threaten";
    /// Their noun may or may not take place.
    POTENTIAL = "possible potential hypothetical likely probable any";
}
