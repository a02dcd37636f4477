//! A line of a page.

/// Lengths are in points, and heights count upwards.
#[derive(Clone, Default)]
pub(crate) struct Line {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub height: f32,
    pub size: f32,
    /// Whether it starts a paragraph, where that is known.
    pub starts_paragraph: Option<bool>,
    /// Whether it stands outside the running text, as a footnote or a caption does.
    pub is_aside: bool,
    /// Text recognition gives no sizes that could be compared with others.
    pub is_recognised: bool,
}

/// The size that most of the letters have.
pub(crate) fn body_size<'a>(lines: impl Iterator<Item = &'a Line>) -> f32 {
    let mut sizes: Vec<_> = lines.filter(|line| !line.is_recognised).map(|line| (line.size, line.text.len())).collect();
    sizes.sort_by(|first, second| first.0.total_cmp(&second.0));
    let (half, mut sum) = (sizes.iter().map(|(_, letters)| letters).sum::<usize>() / 2, 0);
    let reaches_half = |(_, letters): &(f32, usize)| {
        sum += letters;
        sum > half
    };
    sizes.into_iter().find(reaches_half).map_or(0.0, |(size, _)| size)
}
