//! Why a picture or an image model cannot be used.

/// Why a picture or an image model cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    /// Its format, or its way to store colours, has no decoder here.
    #[error("only JPEG, PNG, WebP and TIFF in the usual colours are kept as photos; save it as JPEG")]
    Unsupported,
    /// Its decoder refuses it.
    #[error("it is damaged ({0}); fetch or save it again")]
    Damaged(String),
    /// It has more than [`MOST_PIXELS`](crate::MOST_PIXELS).
    #[error("it has {0} by {1} pixels, which is over the limit of {millions} million; save it smaller", millions = crate::MOST_PIXELS / 1_000_000)]
    TooLarge(usize, usize),
    /// The weights are not those of a network that can be run.
    #[error("it is no ResNet for ImageNet's 1,000 classes as timm saves one: {0}")]
    Model(String),
}
