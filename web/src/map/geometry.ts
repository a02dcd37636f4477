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
const [WIDEST, CLOSEST] = [0, 18];
/** How close a map of one town and of several near places starts. */
const [ALONE, TOGETHER] = [11, 15];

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

  point(x: number, y: number): Point {
    const [longitude, latitude] = this.projection.invert?.([x, y]) ?? [0, 0];
    return { latitude: clamp(latitude, -FARTHEST_LATITUDE, FARTHEST_LATITUDE), longitude };
  }

  shows(point: Point, margin = 0): boolean {
    const [x, y] = this.pixel(point);
    return x >= margin && y >= margin && x <= this.size.width - margin && y <= this.size.height - margin;
  }

  /** The camera that looks so many pixels further right and down. */
  panned(x: number, y: number): Camera {
    return { ...this.point(this.size.width / 2 + x, this.size.height / 2 + y), zoom: this.camera.zoom };
  }

  /** The camera that is so many levels closer, with the same place at a pixel. */
  zoomed(levels: number, x = this.size.width / 2, y = this.size.height / 2): Camera {
    const zoom = clamp(this.camera.zoom + levels, WIDEST, CLOSEST);
    const share = 1 - 2 ** (this.camera.zoom - zoom);
    return { ...this.panned((x - this.size.width / 2) * share, (y - this.size.height / 2) * share), zoom };
  }

  get metresPerPixel(): number {
    const round = 2 * Math.PI * EARTH_RADIUS_METRES * Math.cos((this.camera.latitude * Math.PI) / 180);
    return round / (TILE * 2 ** this.camera.zoom);
  }

  /** The distance from the middle to beyond the corners. */
  get reachMetres(): number {
    return 0.6 * this.metresPerPixel * Math.hypot(this.size.width, this.size.height);
  }

  /** A round distance of up to 90 pixels. */
  get scale(): { pixels: number; words: string } {
    const most = 90 * this.metresPerPixel;
    const unit = 10 ** Math.floor(Math.log10(most));
    const metres = unit * ([5, 2].find((times) => times * unit <= most) ?? 1);
    return { pixels: metres / this.metresPerPixel, words: distanceInWords(metres) };
  }

  /** The street tiles that cover the frame. */
  get tiles(): { path: string; x: number; y: number; side: number }[] {
    const level = Math.round(this.camera.zoom);
    const [count, side] = [2 ** level, TILE * 2 ** (this.camera.zoom - level)];
    const left = this.size.width / 2 - ((this.camera.longitude + 180) / 360) * count * side;
    const top = this.pixel({ latitude: 0, longitude: 0 })[1] - (count * side) / 2;
    const tiles = [];
    for (let row = Math.max(0, Math.floor(-top / side)); row < count && top + row * side < this.size.height; row++) {
      for (let column = Math.floor(-left / side); left + column * side < this.size.width; column++) {
        const path = `${level}/${((column % count) + count) % count}/${row}`;
        tiles.push({ path, x: left + column * side, y: top + row * side, side });
      }
    }
    return tiles;
  }
}

/** The longitude opposite the widest gap between some points, so that a map's edges cut none off from the rest. */
function middleLongitude(points: Point[]): number {
  const all = points.map(({ longitude }) => longitude).sort((a, b) => a - b);
  const gaps = all.map((own, at) => (all[at + 1] ?? all[0] + 360) - own);
  const widest = gaps.indexOf(Math.max(...gaps));
  return all[widest] + gaps[widest] / 2 - 180;
}

/** The closest camera that shows all points. */
export function fit(points: Point[], size: Size): Camera {
  if (points.length === 0) return WORLD;
  const whole = new Frame({ latitude: 0, longitude: middleLongitude(points), zoom: 0 }, size);
  const pixels = points.map((point) => whole.pixel(point));
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = pixels.map((pixel) => pixel[axis]).sort((a, b) => a - b);
    return [values[0], values[values.length - 1]];
  });
  const room = Math.min((size.width - 110) / (right - left), (size.height - 80) / (bottom - top));
  const zoom = room === Infinity ? ALONE : clamp(Math.log2(Math.max(room, 1)), WIDEST, TOGETHER);
  return { ...whole.point((left + right) / 2, (top + bottom) / 2), zoom };
}
