/** Natural Earth's countries: coarse for a wide view, and finer for a close one. */
import { geoArea, geoCentroid, geoDistance, geoPath } from "d3-geo";
import type { FeatureCollection, MultiPolygon, Polygon } from "geojson";
import { feature } from "topojson-client";
import type { GeometryCollection, Topology } from "topojson-specification";
import coarse from "world-atlas/countries-110m.json?url";
import fine from "world-atlas/countries-50m.json?url";
import { unanswered } from "../api/client";
import { metresBetween, type Frame, type Point } from "./geometry";

/** A mainland or an island. */
export interface Land extends Point {
  shape: Polygon;
  /** From its middle to its farthest corner. */
  metres: number;
  /** The country's name, on its largest part. */
  name: string;
}

const loaded = new Map<string, Promise<Land[]>>();

export function loadLands(isClose: boolean): Promise<Land[]> {
  const url = isClose ? fine : coarse;
  const lands = loaded.get(url) ?? fetchLands(url);
  loaded.set(url, lands);
  lands.catch(() => loaded.delete(url));
  return lands;
}

async function fetchLands(url: string): Promise<Land[]> {
  const topology: Topology<{ countries: GeometryCollection }> = await (await fetch(url).catch(unanswered)).json();
  const countries = feature(topology, topology.objects.countries) as FeatureCollection<Polygon | MultiPolygon>;
  return countries.features.flatMap(({ geometry, properties }) => {
    const parts = geometry.type === "Polygon" ? [geometry.coordinates] : geometry.coordinates;
    const shapes = parts.map((coordinates): Polygon => ({ type: "Polygon", coordinates }));
    const areas = shapes.map(geoArea);
    return shapes.map((shape, at) => {
      const [longitude, latitude] = geoCentroid(shape);
      const away = (corner: number[]): number => geoDistance([longitude, latitude], [corner[0], corner[1]]);
      const [farLon, farLat] = shape.coordinates[0].reduce((a, b) => (away(a) > away(b) ? a : b));
      const metres = metresBetween({ latitude, longitude }, { latitude: farLat, longitude: farLon });
      return { shape, latitude, longitude, metres, name: areas[at] === Math.max(...areas) ? properties?.name : "" };
    });
  });
}

/** The outlines that a frame shows, as the data of an SVG path. */
export function outlines(lands: Land[], frame: Frame): string {
  const [path, reach] = [geoPath(frame.projection).digits(1), 1.5 * frame.reachMetres];
  const near = lands.filter((land) => metresBetween(land, frame.camera) < land.metres + reach);
  return near.map((land) => path(land.shape) ?? "").join("");
}
