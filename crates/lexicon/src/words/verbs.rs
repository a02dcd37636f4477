//! Classes of verbs, as lemmas, with the few adjectives that behave like them.

word_lists! {
    /// They tell of a turn in a life.
    LIFE_EVENT_VERBS = "marry divorce graduate enrol enroll study move emigrate flee join found establish become elect
        appoint name crown succeed resign retire abdicate win award receive publish release discover invent arrest
        imprison convict sentence exile defeat sign debut return leave";
    /// Verbs that report words or thoughts when a clause or a quotation goes with them.
    SPEECH_VERBS = "say ask reply answer cry shout whisper exclaim add continue mutter murmur remark observe demand
        inquire enquire declare explain call scream yell sigh laugh repeat write note insist respond retort return
        quoth think announce report state tell warn admit confirm testify";
    /// Those, and the verbs that report only in a speech tag: `"No," she sobbed`.
    SPEECH_TAG_VERBS = "rejoin resume interrupt begin suggest protest agree comment claim argue roar growl snap gasp
        stammer plead urge pursue conclude speak recall describe tweet promise wonder sob groan sing shriek bellow
        falter hesitate interpose ejaculate assent grumble snarl drawl hiss moan wail pant muse persist echo mumble
        chuckle grunt beg confess" and SPEECH_VERBS;
    /// The forms that make a speech tag even after a question mark, where a new sentence might start.
    SPEECH_TAG_FORMS = "said says asked asks cried cries shouted shouts replied replies answered exclaimed whispered
        demanded inquired enquired called yelled muttered murmured added repeated wondered snapped screamed gasped";
    /// Verbs whose clause is always something said or written, and never only thought or seen.
    STATEMENT_VERBS = "say tell state announce confirm add claim argue explain insist warn admit declare report write
        testify reply respond comment remark stress emphasize emphasise assert allege acknowledge concede complain
        promise vow tweet note maintain contend";
    /// Verbs that report speech even with no clause after them.
    REPORTING_VERBS = "say tell state comment announce confirm deny";

    /// Verbs that often stand complete, though most of their senses take an object.
    COMPLETE_ALONE = "stop nod leave knock resign drive explode wave try approach follow call pay help play sing shave
        pack win start begin continue finish pass hesitate stir answer reply say think ring fire change cough swallow
        sniff spit shower undress salute clap cheer applaud surrender park smoke exercise hike focus comment refuse
        consent ask rally decline slow quit beg point exclaim awaken inquire apologise decide volunteer retaliate
        breathe suffer reload aim do need";
    /// Verbs that seldom stand complete, though their senses allow it.
    WANT_OBJECT = "mix fry bear grill roast burn marry mourn divorce cross inform dominate harm";
    /// Their object completes them, and no other verb: "sighed and *took* a seat".
    LIGHT_VERBS = "have take make give get do";
    /// Verbs with two objects.
    DITRANSITIVES = "give hand send show tell offer grant award pay lend teach ask deny promise owe sell bring serve
        issue assign allow refuse fine charge leave buy feed pass write read cost spare deal";
    /// Their object becomes what follows it: "elected her mayor".
    NAMING_VERBS = "name call elect appoint crown declare make consider dub proclaim nickname rename label vote";
    /// Verbs whose participle after "be" is an old perfect: "he was gone".
    UNACCUSATIVES = "go come become arrive fall rise";
    /// Verbs that can have one of the adverbial nouns as their object.
    TIME_VERBS = "spend waste choose pick remember forget dread have need lose save share enjoy love hate find name";
    /// A number after their "by" or "to" is an amount.
    MEASURING_VERBS = "rise fall increase decrease drop grow reduce cut raise climb range vary number";

    /// With an object, these still leave the infinitive to their subject: "promised her to come".
    SUBJECT_CONTROL = "promise vow swear threaten offer guarantee pledge use spend waste strike";
    /// Their object does what the infinitive says, even as a purpose: "sent him to fetch water".
    OBJECT_CONTROL = "order tell ask advise urge persuade convince force compel allow permit invite encourage instruct
        command beg warn teach remind enable require cause send hire appoint employ choose select dispatch recruit
        summon assign sentence authorize authorise pay inspire lead prompt commission elect train forbid entreat";
    /// Without an object, their infinitive has no known subject: "said to wait".
    OPEN_CONTROL = "say order advise recommend suggest urge allow permit forbid encourage require involve";
    /// The object of their preposition does what the infinitive says: "called on them to stop".
    PREPOSITIONAL_CONTROL = "call appeal rely count depend plead prevail wait arrange signal motion shout beckon long";
    /// Their object does what follows "for" or "with": "fined him for speeding".
    JUDGING_VERBS = "thank blame arrest punish praise criticize criticise sue fine forgive jail sentence charge credit
        reward condemn scold imprison convict indict prosecute detain ban suspend fire honor honour admire rebuke
        reproach investigate task cite mock attack denounce commend pardon dismiss expel execute";
    /// Their participle tells what the whole event led to: "he fled, leading to a search".
    RESULT_VERBS = "result amount mean";

    /// If they happened, so did their infinitive or gerund.
    IMPLICATIVES = "have manage begin start continue keep proceed happen bother dare finish stop cease resume force
        compel cause make let help see hear watch feel notice find get come go persuade convince lead prompt use
        remember admit enjoy regret recall end able succeed commence oblige catch leave spend sit stand lie remain
        report";
    /// If they happened, their infinitive or gerund did not.
    DENYING_VERBS = "fail refuse neglect forget decline omit deny avoid unable";
    /// If they happened, what follows "from" did not.
    PREVENTING_VERBS = "prevent stop keep bar ban block prohibit dissuade refrain abstain save deter";
    /// Their complement is only wanted, tried, believed or asked about.
    UNCOMMITTED = "want wish hope plan intend try attempt seek aim decide agree promise threaten offer vow need expect
        order ask tell urge advise demand request propose suggest recommend consider prepare like think believe suppose
        imagine fear doubt wonder suspect guess assume pretend dream claim allege deny seem appear likely about mean
        require ensure predict fancy due ready eager willing schedule set";
    /// Their complement holds even when they are denied: "did not know that she had left".
    FACTIVES = "know realize realise regret notice discover learn remember forget reveal aware";
    /// Their object is a thing or a text, though it may be named after an act: "pinned up the announcement".
    HANDLING_VERBS = "pin nail tack paste glue tape staple lock fold unfold crumple shred tear burn wrap pocket wipe
        hang frame print reprint copy type read reread sign seal mail post scribble draft translate laminate eat drink
        wave tuck clutch grab snatch toss stuff hand photocopy scan bind";
    /// They tell of a state, which may go on while other things happen.
    STATE_VERBS = "be have own belong contain include consist comprise remain stay live lie stand sit wear seem appear
        look know think believe want wish hope need like love hate fear mean feel suppose understand resemble lack
        cost weigh depend exist hold keep wait serve work";
}
