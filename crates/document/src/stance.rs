//! How a text puts an event forward.

named! {
    /// How a text, or someone in it, puts an event forward.
    Stance, "stance" {
        /// The text tells it as a fact, in its own voice.
        Stated = "stated",
        /// Someone says that it is a fact.
        Reported = "reported",
        /// It is a charge, or a claim that the text keeps away from.
        Alleged = "alleged",
        /// It is hearsay.
        Rumoured = "rumoured",
        /// Someone thinks so.
        Believed = "believed",
        /// The text or someone in it says that it is not so.
        Denied = "denied",
        /// It was called off or prevented.
        Cancelled = "cancelled",
        /// It is meant or expected to take place.
        Planned = "planned",
        /// It is wished for, asked for, ordered or needed.
        Wanted = "wanted",
        /// It is tried.
        Attempted = "attempted",
        /// It may be, or is a condition or hangs on one.
        Possible = "possible",
        /// It is a question.
        Asked = "asked",
        /// The text speaks of it, and does not say whether it took place.
        Mentioned = "mentioned",
    }
}

impl Stance {
    /// Whether an event that is put forward so counts as having happened.
    pub fn is_fact(self) -> bool {
        matches!(self, Self::Stated | Self::Reported)
    }
}
