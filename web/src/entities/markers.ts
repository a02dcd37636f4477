import type { Types } from "../api/client";
import type { Marker } from "../map/geometry";

/** The markers of those entities that have a place on the map. */
export function markersOf(entities: Types["LibraryEntity"][]): Marker[] {
  return entities.flatMap(({ key, name, coordinates }) =>
    coordinates ? [{ ...coordinates, label: name, href: `/entities/${key}` }] : [],
  );
}
