//! The English words that a search treats apart.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

const EMPTY: &str = "a about above according across after again against ago all almost along already also although always am
    among an and another any anyone anything are around as at be became because become been before being below between
    both but by can could d did do does doing done down during each either even ever every few for from further had has
    have having he her here hers herself him himself his how however i if in including into is it its itself just later
    least less like ll m made make many may me might more most mr mrs ms much must my n neither no nor not now of off
    often on once one only onto or other others our out over own per re s said same say says several shall she should since
    so some something still such t than that the their them themselves then there these they this those though through thus
    to told too toward towards under until up upon us ve very via was we well were what when where whether which while who
    whom whose why will with within without would yet you your";

/// Verbs whose forms a stemmer does not join.
const IRREGULAR: &str = "bear,born,bore begin,began,begun break,broke,broken bring,brought build,built buy,bought
    catch,caught choose,chose,chosen come,came die,died,dying draw,drew,drawn drive,drove,driven eat,ate,eaten
    fall,fell,fallen fight,fought find,found flee,fled fly,flew,flown forbid,forbade,forbidden give,gave,given
    go,went,gone grow,grew,grown hide,hid,hidden hold,held keep,kept know,knew,known lead,led leave,left lose,lost
    meet,met pay,paid ride,rode,ridden rise,rose,risen run,ran see,saw,seen seek,sought sell,sold send,sent shoot,shot
    sing,sang,sung sink,sank,sunk speak,spoke,spoken spend,spent stand,stood steal,stole,stolen strike,struck
    swear,swore,sworn take,took,taken teach,taught tear,tore,torn think,thought throw,threw,thrown wear,wore,worn
    win,won withdraw,withdrew,withdrawn write,wrote,written";

/// Lands and their adjectives, which reports use in turn.
const LANDS: &str = "afghanistan,afghan africa,african algeria,algerian america,american argentina,argentine asia,asian
    australia,australian austria,austrian belarus,belarusian belgium,belgian bolivia,bolivian bosnia,bosnian
    brazil,brazilian britain,british bulgaria,bulgarian burma,burmese canada,canadian chile,chilean china,chinese
    colombia,colombian congo,congolese croatia,croatian cuba,cuban denmark,danish egypt,egyptian england,english
    ethiopia,ethiopian europe,european fiji,fijian finland,finnish france,french georgia,georgian germany,german
    greece,greek haiti,haitian hungary,hungarian india,indian indonesia,indonesian iran,iranian iraq,iraqi ireland,irish
    israel,israeli italy,italian japan,japanese kenya,kenyan korea,korean kosovo,kosovar kyrgyzstan,kyrgyz
    lebanon,lebanese libya,libyan malaysia,malaysian mexico,mexican morocco,moroccan nepal,nepalese netherlands,dutch
    nigeria,nigerian norway,norwegian pakistan,pakistani palestine,palestinian peru,peruvian portugal,portuguese
    prussia,prussian romania,romanian russia,russian scotland,scottish serbia,serbian somalia,somali spain,spanish
    sudan,sudanese sweden,swedish switzerland,swiss syria,syrian taiwan,taiwanese thailand,thai tibet,tibetan
    turkey,turkish uganda,ugandan ukraine,ukrainian uzbekistan,uzbek venezuela,venezuelan vietnam,vietnamese wales,welsh
    yemen,yemeni zimbabwe,zimbabwean";

/// A land's adjective, or an adjective's land, in lower case.
pub(crate) fn other_land_form(word: &str) -> Option<&'static str> {
    static FORMS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
        let pairs = LANDS.split_whitespace().filter_map(|pair| pair.split_once(','));
        pairs.flat_map(|(land, adjective)| [(land, adjective), (adjective, land)]).collect()
    });
    FORMS.get(word).copied()
}

/// Whether a word in lower case says nothing of a topic.
pub(crate) fn is_empty_word(word: &str) -> bool {
    static WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| EMPTY.split_whitespace().collect());
    WORDS.contains(word)
}

/// The forms of an irregular verb, given its lemma.
pub(crate) fn irregular_forms(lemma: &str) -> impl Iterator<Item = &'static str> {
    static FORMS: LazyLock<FxHashMap<&str, &str>> =
        LazyLock::new(|| IRREGULAR.split_whitespace().filter_map(|forms| forms.split_once(',')).collect());
    FORMS.get(lemma).into_iter().flat_map(|forms| forms.split(','))
}

/// A text's words that say something, in lower case.
pub fn content_words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| word.len() > 1);
    words.map(str::to_lowercase).filter(|word| !is_empty_word(word))
}
