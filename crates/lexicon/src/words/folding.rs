//! The words by which a library folds names. Its stored keys rest on them, so a change needs a migration.

word_lists! {
    /// What stands before a person's name without being part of it.
    FOLDED_TITLES = "admiral ambassador archbishop baron bishop brigadier capt captain cardinal ceo chairman chancellor
        chief coach col colonel commander commissioner congressman congresswoman councillor count dame deputy detective
        director doctor dr duke elect emperor empress father gen general gov governor inspector judge justice king
        leader lieutenant lord lt maj major marshal mayor minister mister mp mr ms officer pope premier president prince
        princess prof professor queen rep representative rev reverend secretary sen senator sergeant sgt sheikh sheriff
        sir speaker spokesman spokeswoman";
    /// Titles that tell a woman from the man whose name she shares, and so stay.
    KEPT_TITLES = "countess duchess lady madame miss mrs";
    /// Words in lower case inside a person's name.
    NAME_PARTICLES = "af al ap bin bint da das de del della den der di do dos du el ibn la le of ten ter the van von y
        zu";
    /// What stands after a company's name without being part of it.
    LEGAL_FORMS = "ag co corp corporation gmbh inc incorporated llc ltd plc";
}
