//! Adverbs, quantifiers and other small words.

word_lists! {
    /// They fill English prose, and are rare in other languages.
    TELLTALE_WORDS = "the and of to that with from his she they you were have had which this it not by would into been
        their after when where there about who its him out than then what one two first other could did said between
        during through became made known";
    /// They say nothing of a topic.
    STOP_WORDS = "a about above according across after again against ago all almost along already also although always
        am among an and another any anyone anything are around as at be became because become been before being below
        between both but by can could d did do does doing done down during each either even ever every few for from
        further had has have having he her here hers herself him himself his how however i if in including into is it
        its itself just later least less like ll m made make many may me might more most mr mrs ms much must my n
        neither no nor not now of off often on once one only onto or other others our out over own per re s said same
        say says several shall she should since so some something still such t than that the their them themselves then
        there these they this those though through thus to told too toward towards under until up upon us ve very via
        was we well were what when where whether which while who whom whose why will with within without would yet you
        your";
    /// The modal verbs.
    MODALS = "can could may might must ought shall should will would";
    /// Adverbs that deny their clause.
    NEGATIVE_ADVERBS = "not n't n’t never neither nor nowhere nevermore no";
    /// "Not only sang" denies nothing.
    EXCLUSIVE_ADVERBS = "only just merely simply";
    /// Adverbs that grade an adjective.
    DEGREE_ADVERBS = "very so too quite rather more most less least as really extremely pretty fairly somewhat highly
        much how enough";
    /// Adverbs under which an event is not told as a fact.
    HEDGING_ADVERBS = "almost nearly perhaps maybe possibly probably presumably apparently";
    /// Adverbs that take an event out of the sequence of a story.
    UNORDERED_ADVERBS = "meanwhile meantime simultaneously also often sometimes always usually occasionally frequently";
    /// Adverbs that put an event after the last one told.
    LATER_ADVERBS = "later afterwards afterward subsequently eventually thereafter finally ultimately soon";
    /// Adverbs that put it before.
    EARLIER_ADVERBS = "earlier previously formerly originally initially already beforehand";
    /// Participles that serve as prepositions when they have no subject.
    PREPOSITIONAL_PARTICIPLES = "according based compared concerning considering depending excluding following given
        including owing provided regarding";
    /// Marks of a clause that is supposed, not told.
    SUPPOSING_MARKS = "if unless whether lest provided providing suppose supposing instead rather case order";
    /// As written. A writer who capitalises one of these has started a sentence.
    SENTENCE_OPENERS = "He She They We It You The And But Then So";
    /// Words before a noun that say that this is not the one that was meant before.
    CONTRASTIVES = "another other new next second third different more else no";

    /// "All of the men" stands for the men.
    WHOLE_QUANTIFIERS = "all both each none neither either";
    /// "Dozens of people" stands for the people, but "dozens of the people" for only some.
    PART_QUANTIFIERS = "one some many most several few any much half dozen hundred thousand million billion score ten
        lot plenty couple number majority rest handful percent %";
    /// Words before "of" that only say how many or how much there is of what follows.
    QUANTITY_WORDS = "ten dozen hundred thousand million billion lot plenty number couple handful bunch majority many
        most some several few all both much";
}

/// Words and phrases that open a sentence which answers or adds to the one before.
#[rustfmt::skip]
pub const CONNECTIVES: [&str; 41] = [
    "however", "but", "and", "yet", "so", "or", "also", "instead", "thus", "therefore", "hence", "nevertheless",
    "nonetheless", "moreover", "furthermore", "still", "consequently", "similarly", "likewise", "additionally",
    "indeed", "again", "both", "neither", "as a result", "in addition", "in response", "in return", "in contrast",
    "for example", "for instance", "on the other hand", "in fact", "in turn", "meanwhile", "otherwise", "finally",
    "eventually", "apart from", "besides", "thereafter",
];
