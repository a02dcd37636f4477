//! First names, and the ways to spell a name.

word_lists! {
    /// First names that so many bear that one alone tells nobody.
    GIVEN_NAMES = "aaron abraham adam adrian agnes alan albert alex alexander alexandra alfonso alfred ali alice
        alison amanda amy andrea andrew andy angela ann anna anne anthony antonio arthur barbara barry beatrice ben
        benjamin bernard beth betty bill billy blanche bob bobby brian bruce carl carlos carol caroline catherine
        charles charlie charlotte chris christian christina christine christopher cindy claire clara colin constance
        craig dan daniel daniela danny dave david deborah denis dennis derek diana diane dick don donald donna doris
        dorothy doug douglas ed eddie edith edmund edward eleanor elisabeth elizabeth ellen emily emma eric erica
        ernest ernst esther eugene eva eve ferdinand frances francis francisco frank franz fred frederick friedrich
        gary geoffrey georg george georgia gerald gertrude gordon grace graham greg gregory hannah hans harold harry
        heinrich helen helena henri henry herbert hillary howard hugh ian irene isaac isabel isabella ivan jack jackie
        jacob jacques james jan jane janet jason jean jeff jennifer jenny jeremy jerry jessica jill jim jimmy joan
        joanna joe johann johanna john johnny jon jonathan jose joseph josephine joyce juan judith judy julia julian
        julie june karen karl kate katherine kathleen keith ken kenneth kevin larry laura lawrence lee leo leon leonard
        lewis linda lisa louis louisa louise lucy ludwig luis luke margaret maria marie marion mark martha martin mary
        matilda matt matthew maurice max michael michel michelle mike miguel nancy neil nicholas nick nicola nicolas
        nina nora norman oliver olivia oscar otto pamela pat patricia patrick paul paula pedro peggy pete peter phil
        philip philippa phillip pierre rachel ralph ray raymond rebecca richard rick rob robert roberta robin roger ron
        ronald rosa rose roy rudolf ruth sally sam samuel sandra sara sarah scott sean sharon simon simone sofia sophia
        sophie stanley stephanie stephen steve steven stuart sue susan sylvia ted teresa terry theodore theresa thomas
        tim timothy tom tommy tony ursula victor victoria vincent virginia walter wendy wilhelm will william zoe";
}

/// A folded word of a name with the letters made alike that stand for one sound: `filip` for Phillip, `nuri` for Nouri.
pub fn spelt_alike(word: &str) -> String {
    const SAME: [(&str, &str); 17] = [
        ("stephe", "steve"),
        ("ph", "f"),
        ("ck", "k"),
        ("ch", "C"),
        ("c", "k"),
        ("q", "k"),
        ("kh", "k"),
        ("gh", "g"),
        ("dh", "d"),
        ("th", "t"),
        ("y", "i"),
        ("w", "v"),
        ("ou", "u"),
        ("oe", "o"),
        ("ue", "u"),
        ("ae", "a"),
        ("ee", "i"),
    ];
    let word = word.strip_suffix('h').filter(|rest| rest.ends_with(['a', 'e', 'i', 'o', 'u'])).unwrap_or(word);
    // Looking is far quicker than replacing nothing.
    let has = |word: &str, part: &str| word.as_bytes().windows(part.len()).any(|own| own == part.as_bytes());
    let respelt =
        |word: String, &(from, to): &(&str, &str)| if has(&word, from) { word.replace(from, to) } else { word };
    let mut letters: Vec<char> = SAME.iter().fold(word.to_owned(), respelt).chars().collect();
    letters.dedup();
    letters.into_iter().collect()
}

/// The consonants of a name that is [`spelt_alike`], which all its transliterations share: `kdf` for Gaddafi and Qadhafi.
pub fn consonants(spelt: &str) -> String {
    let kept = spelt.chars().filter(|letter| !"aeiouh ".contains(*letter));
    let mut letters: Vec<char> = kept.map(|it| "gzv".find(it).map_or(it, |at| ['k', 's', 'f'][at])).collect();
    letters.dedup();
    letters.into_iter().collect()
}
