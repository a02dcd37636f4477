//! Adverbs, quantifiers and other small words.

word_lists! {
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
    HEDGING_ADVERBS = "almost nearly allegedly supposedly perhaps maybe possibly";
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
