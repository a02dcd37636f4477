//! What a model that was tuned from the reader's encoder needs of it.

use taleweft_neural::{Encoder, Input};

use crate::atoms::{Gap, atoms};
use crate::{Reader, word_pieces};

impl Reader {
    /// How many surface features an [`Input`] can have.
    pub const SURFACES: usize = word_pieces::SURFACES;

    /// The encoder, for its table of pieces.
    pub fn encoder(&self) -> &Encoder {
        &self.model().encoder
    }

    /// The pieces that open and close a window.
    pub fn frame(&self) -> [Input; 2] {
        [self.model().vocabulary.opening, self.model().vocabulary.closing]
    }

    /// A text's word pieces. If it `follows` another in the window, a space stands before it.
    pub fn inputs(&self, text: &str, follows: bool) -> Vec<Input> {
        let mut atoms = atoms(text);
        if let (true, Some(first)) = (follows, atoms.first_mut()) {
            first.gap = Gap::Space;
        }
        self.model().vocabulary.encode(atoms).inputs
    }
}
