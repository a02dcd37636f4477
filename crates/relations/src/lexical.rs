//! A score for each relation from the pieces themselves, to add to the encoder's.

use taleweft_neural::{FormatError, Input, Table, Weights};

use crate::Relation;

/// A passage leads to rows of the table by any piece, an early one, the first, the last, and by its length.
const WAYS: usize = 5;
const EARLY: usize = 4;
const RELATIONS: usize = Relation::ALL.len();

pub(crate) struct LexicalScores {
    /// A row has each relation's score, for each passage and way.
    table: Table,
    /// All rarer pieces share this one.
    last_row: usize,
}

impl LexicalScores {
    pub fn load(weights: &Weights) -> Result<Self, FormatError> {
        let [rows, _] = weights.shape("wording.weight")?;
        Ok(Self { table: weights.table("wording", rows, 2 * WAYS * RELATIONS)?, last_row: rows - 1 })
    }

    pub fn scores(&self, passages: [&[Input]; 2]) -> [f32; RELATIONS] {
        let mut scores = [0.0; RELATIONS];
        for (side, inputs) in passages.into_iter().enumerate() {
            let rows: Vec<usize> = inputs.iter().map(|input| self.last_row.min(input.piece as usize)).collect();
            let mut distinct = rows.clone();
            distinct.sort_unstable();
            distinct.dedup();
            let (count, head) = (rows.len(), |most: usize| &rows[..rows.len().min(most)]);
            let length = [(count * count).checked_ilog2().map_or(0, |bits| bits as usize + 1)];
            let ways: [&[usize]; WAYS] = [&distinct, head(EARLY), head(1), &rows[count.saturating_sub(1)..], &length];
            for (way, row) in
                ways.into_iter().enumerate().flat_map(|(way, rows)| rows.iter().map(move |&row| (way, row)))
            {
                let own = self.table.row(row).skip((side * WAYS + way) * RELATIONS);
                scores.iter_mut().zip(own).for_each(|(score, value)| *score += value);
            }
        }
        scores
    }
}
