//! The two ways to learn schemas.

taleweft_document::named! {
    /// A way to learn schemas. Counts made for one are of no use to the other.
    #[derive(Default)]
    Method, "method of learning schemas" {
        /// Made for thousands of documents, where the paper had a million.
        #[default]
        Careful = "careful",
        /// Chambers and Jurafsky (2009).
        Paper = "paper",
    }
}
