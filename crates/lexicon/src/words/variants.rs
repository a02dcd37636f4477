//! Forms of one word that a stemmer does not join.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// Common irregular verbs, each with its lemma first.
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
pub fn other_land_form(word: &str) -> Option<&'static str> {
    static FORMS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
        let pairs = LANDS.split_whitespace().filter_map(|pair| pair.split_once(','));
        pairs.flat_map(|(land, adjective)| [(land, adjective), (adjective, land)]).collect()
    });
    FORMS.get(word).copied()
}

/// The forms of an irregular verb, given its lemma.
pub fn irregular_forms(lemma: &str) -> impl Iterator<Item = &'static str> {
    static FORMS: LazyLock<FxHashMap<&str, &str>> =
        LazyLock::new(|| IRREGULAR.split_whitespace().filter_map(|forms| forms.split_once(',')).collect());
    FORMS.get(lemma).into_iter().flat_map(|forms| forms.split(','))
}
