/** Web Mercator, which street tiles use too. */
import { geoDistance, geoMercator, type GeoProjection } from "d3-geo";

export interface Point {
  latitude: number;
  longitude: number;
}

export interface Marker extends Point {
  label: string;
  href?: string;
  isCurrent?: boolean;
  /** Its place on a route. */
  number?: number;
}

/** What a map looks at. At zoom 0 the world is one tile wide, and each level doubles that. */
export interface Camera extends Point {
  zoom: number;
}

export interface Size {
  width: number;
  height: number;
}

const TILE = 256;
const EARTH_RADIUS_METRES = 6_371_000;
const FARTHEST_LATITUDE = 84;

export const WORLD: Camera = { latitude: 25, longitude: 10, zoom: 0.6 };

const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

export function metresBetween(a: Point, b: Point): number {
  return geoDistance([a.longitude, a.latitude], [b.longitude, b.latitude]) * EARTH_RADIUS_METRES;
}

export function distanceInWords(metres: number): string {
  const [amount, unit] = metres < 995 ? [metres, "m"] : [metres / 1000, "km"];
  return `${amount.toLocaleString("en", { maximumSignificantDigits: 2 })} ${unit}`;
}

/** A camera with a frame of some size: converts between the Earth and its pixels. */
export class Frame {
  readonly projection: GeoProjection;

  constructor(
    readonly camera: Camera,
    readonly size: Size,
  ) {
    this.projection = geoMercator()
      .rotate([-camera.longitude, 0])
      .center([0, camera.latitude])
      .scale((TILE * 2 ** camera.zoom) / (2 * Math.PI))
      .translate([size.width / 2, size.height / 2])
      .precision(0)
      .clipExtent([
        [-4, -4],
        [size.width + 4, size.height + 4],
      ]);
  }

  pixel({ latitude, longitude }: Point): [number, number] {
    return this.projection([longitude, clamp(latitude, -FARTHEST_LATITUDE, FARTHEST_LATITUDE)]) ?? [0, 0];
  }

  shows(point: Point, margin = 0): boolean {
    const [x, y] = this.pixel(point);
    return x >= margin && y >= margin && x <= this.size.width - margin && y <= this.size.height - margin;
  }

  get metresPerPixel(): number {
    const round = 2 * Math.PI * EARTH_RADIUS_METRES * Math.cos((this.camera.latitude * Math.PI) / 180);
    return round / (TILE * 2 ** this.camera.zoom);
  }

  /** The distance from the middle to beyond the corners. */
  get reachMetres(): number {
    return 0.6 * this.metresPerPixel * Math.hypot(this.size.width, this.size.height);
  }
}
