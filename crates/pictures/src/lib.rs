//! A picture's [`Metadata`], its [`Pixels`], and what an [`ImageModel`] sees in it.

mod classes;
mod error;
mod iptc;
mod metadata;
mod network;
mod pixels;
mod stripping;
mod xmp;

pub use error::PictureError;
pub use metadata::Metadata;
pub use network::ImageModel;
pub use pixels::{MOST_PIXELS, Pixels};
pub use stripping::without_metadata;

#[cfg(test)]
mod tests;
