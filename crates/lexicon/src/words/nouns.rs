//! Classes of nouns and adjectives, as lemmas.

word_lists! {
    /// "This" or "the same" before them points at a time.
    PERIODS = "year month week day morning evening weekend summer winter spring autumn fall";
    /// After "the", they stand for two people who were named apart. So does "both".
    PAIRS = "couple pair two duo both twosome";
    /// They may stand for any thing.
    VAGUE_NOUNS = "thing item stuff one piece supply purchase";
    /// They may stand for a quotation: "the warning came from the mayor".
    SPEECH_NOUNS = "word warning remark comment statement question answer reply claim complaint verdict message voice
        cry quote quotation assessment view opinion plea appeal promise threat announcement admission accusation";
    /// In a speech tag they mean whoever's turn it is: "said the other".
    SPEAKER_NOUNS = "other companion interlocutor speaker latter former";
    /// In a heading they say that someone writes what follows as "I".
    FIRST_PERSON_WRITINGS = "journal diary narrative letter memorandum statement account testimony confession memoir
        notebook log";
    /// With a number they head a chapter.
    CHAPTER_LABELS = "chapter chap stave canto";
    /// With a number they head what counts as a chapter in a book that has none.
    PART_LABELS = "part book letter act";
    /// "A crowd of people" stands for the people.
    COLLECTIVES = "group crowd band gang mob team pair herd flock pack swarm bunch host series";
    /// Nouns that follow "by" without being an agent.
    NO_AGENTS = "accident chance mistake hand far default surprise now then way mean means name birth nature force
        percent % margin vote phone email mail";
    /// Nouns that a bare relative clause treats as an adverb: "the day she left".
    ADVERBIAL_NOUNS = "time day night moment minute year week month morning evening hour instant way reason";
    /// Nouns whose infinitive is done by whoever has them: "her plan to leave".
    CONTROL_NOUNS = "ability attempt bid chance courage decision desire determination effort failure intention need
        offer opportunity permission plan pledge promise refusal right threat time way willingness wish agreement place
        authority duty power strength heart reason habit idea hope thought";
    /// Nouns that stand for the time after them: "the end of 1961".
    PARTS_OF_TIMES = "beginning start middle end close half part rest course quarter spring summer autumn fall winter
        morning afternoon evening night noon midnight dawn hours days weeks weekend month months year years easter
        christmas";
    /// Nouns whose possessor undergoes the event: "his arrest".
    UNDERGONE_NOUNS = "arrest capture murder assassination execution release dismissal conviction acquittal election
        appointment burial detention imprisonment removal destruction abduction kidnapping rescue trial defeat
        expulsion deportation extradition nomination promotion suspension construction creation injury sentencing";
    /// Their subject is the object of their infinitive: "it is easy to read".
    TOUGH_ADJECTIVES = "easy hard difficult impossible tough fun pleasant simple expensive cheap dangerous safe";
}
