//! Points on the Earth, and the user's own places.

/// The Earth's mean radius in kilometres.
pub(super) const RADIUS: f64 = 6371.0;

/// A point in WGS 84 degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// North of the equator, from -90 to 90.
    pub latitude: f64,
    /// East of Greenwich, from -180 to 180.
    pub longitude: f64,
}

impl Point {
    /// The point, if there is one with these coordinates.
    pub fn new(latitude: f64, longitude: f64) -> Option<Self> {
        (latitude.abs() <= 90.0 && longitude.abs() <= 180.0).then_some(Self { latitude, longitude })
    }

    /// The distance along a great circle.
    pub fn kilometres_to(self, other: Self) -> f64 {
        let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
        let narrowing = self.latitude.to_radians().cos() * other.latitude.to_radians().cos();
        let sum = haversine(self.latitude - other.latitude) + narrowing * haversine(self.longitude - other.longitude);
        2.0 * RADIUS * sum.sqrt().min(1.0).asin()
    }
}

/// A place that the user brings, such as a landmark.
#[derive(Clone, Debug, PartialEq)]
pub struct PointOfInterest {
    /// The name to show.
    pub name: String,
    /// Other names that texts use for it.
    pub aliases: Vec<String>,
    /// Where it is.
    pub point: Point,
    /// What it is. This may be empty.
    pub description: String,
}
