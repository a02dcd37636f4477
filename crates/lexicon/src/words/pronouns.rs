//! Pronouns.

word_lists! {
    /// "I" in every form.
    FIRST_PERSON_SINGULAR = "i me my mine myself";
    /// "We" in every form.
    FIRST_PERSON_PLURAL = "we us our ours ourselves";
    /// "You" in every form, old and regional ones too.
    SECOND_PERSON = "you your yours yourself yourselves ye yer ya thou thee thy thine thyself tha";
    /// "He" in every form.
    MASCULINE_PRONOUNS = "he him his himself";
    /// "She" in every form.
    FEMININE_PRONOUNS = "she her hers herself";
    /// "It" in every form.
    NEUTER_PRONOUNS = "it its itself";
    /// "They" in every form.
    THIRD_PERSON_PLURAL = "they them their theirs themselves em 'em ’em";
    /// All of the above.
    PERSONAL_PRONOUNS = ""
        and FIRST_PERSON_SINGULAR, FIRST_PERSON_PLURAL, SECOND_PERSON, MASCULINE_PRONOUNS, FEMININE_PRONOUNS,
        NEUTER_PRONOUNS, THIRD_PERSON_PLURAL;

    /// Pronouns and determiners that point.
    DEMONSTRATIVES = "this that these those";
    /// The words that open a relative clause.
    RELATIVE_PRONOUNS = "who whom which that whose where when why whereby wherein";
    /// Pronouns that deny their clause.
    NEGATIVE_PRONOUNS = "nobody nothing none neither no-one noone naught nought";
}

/// The subject's and the object's form of a personal pronoun that is given in either, in any letter case.
pub fn pronoun_cases(word: &str) -> Option<[&'static str; 2]> {
    const CASES: [[&str; 2]; 7] =
        [["I", "me"], ["you", "you"], ["he", "him"], ["she", "her"], ["it", "it"], ["we", "us"], ["they", "them"]];
    CASES.into_iter().find(|forms| forms.iter().any(|form| word.eq_ignore_ascii_case(form)))
}
