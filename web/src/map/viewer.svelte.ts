/** Leaflet, which pans and zooms a map and lays its street tiles. The rest is drawn for the camera that it has. */
import * as L from "leaflet";
import "leaflet/dist/leaflet.css";
import type { Attachment } from "svelte/attachments";
import { WORLD, type Camera, type Point } from "./geometry";

/** How close a map of one town and of several near places starts. */
const [ALONE, TOGETHER] = [11, 15];
const AT_ONCE = { animate: false };
const OPTIONS: L.MapOptions = {
  minZoom: 0,
  maxZoom: 18,
  zoomSnap: 0,
  // The ground follows the camera, which Leaflet's own animation of a zoom would leave behind.
  zoomAnimation: false,
  maxBounds: L.latLngBounds([-85, -1e4], [85, 1e4]),
  maxBoundsViscosity: 1,
  keyboardPanDelta: 40,
  boxZoom: false,
  trackResize: false,
  zoomControl: false,
  attributionControl: false,
};

export class Viewer {
  camera = $state.raw<Camera>(WORLD);
  #map = $state.raw<L.Map>();
  readonly #streets = L.tileLayer("https://tile.openstreetmap.org/{z}/{x}/{y}.png");

  /** Makes an element the map's surface. `pin` gets the point of a click, or the middle one on Enter. */
  attach(pin?: (point: Point) => void): Attachment<HTMLElement> {
    return (surface) => {
      const map = L.map(surface, { ...OPTIONS, doubleClickZoom: !pin });
      let isMoving = false;
      const pinMiddle = (): void => pin?.(pointOf(map.getCenter()));
      map.on("movestart moveend", ({ type }) => (isMoving = type === "movestart"));
      map.on("move", () => (this.camera = { ...pointOf(map.getCenter()), zoom: map.getZoom() }));
      map.on("click", ({ latlng }) => pin?.(pointOf(latlng)));
      map.on("keydown", ({ originalEvent: { key } }) => {
        if (key === "Enter" && isMoving) map.once("moveend", pinMiddle);
        else if (key === "Enter") pinMiddle();
      });
      // The wheel scrolls the page past a map that the user has not chosen.
      const onwheel = ({ ctrlKey }: WheelEvent): void =>
        void map.scrollWheelZoom[ctrlKey || surface === document.activeElement ? "enable" : "disable"]();
      surface.parentElement?.addEventListener("wheel", onwheel, { capture: true, passive: true });
      map.setView([WORLD.latitude, WORLD.longitude], WORLD.zoom);
      L.control.scale({ imperial: false, maxWidth: 90 }).addTo(map).getContainer()?.classList.add("scale");
      this.#map = map;
      return () => void map.remove();
    };
  }

  resize(): void {
    this.#map?.invalidateSize(AT_ONCE);
  }

  zoom(levels: number): void {
    this.#map?.setZoom(this.camera.zoom + levels);
  }

  lookAt({ latitude, longitude }: Point): void {
    this.#map?.panTo([latitude, longitude], AT_ONCE);
  }

  /** Comes as close as shows all points. */
  fit(points: Point[]): void {
    if (points.length === 0) return void this.#map?.setView([WORLD.latitude, WORLD.longitude], WORLD.zoom, AT_ONCE);
    const west = westernmost(points);
    const bounds = L.latLngBounds(points.map(({ latitude, longitude: x }) => [latitude, x < west ? x + 360 : x]));
    const maxZoom = bounds.getNorthEast().equals(bounds.getSouthWest()) ? ALONE : TOGETHER;
    this.#map?.fitBounds(bounds, { padding: [55, 40], maxZoom, ...AT_ONCE });
  }

  showStreets(isOn: boolean): void {
    this.#map?.[isOn ? "addLayer" : "removeLayer"](this.#streets);
  }
}

function pointOf(spot: L.LatLng): Point {
  return { latitude: spot.lat, longitude: spot.wrap().lng };
}

/** The longitude east of the widest gap between some points, so that a map's edges cut none off from the rest. */
function westernmost(points: Point[]): number {
  const all = points.map(({ longitude }) => longitude).sort((a, b) => a - b);
  const gaps = all.map((own, at) => own - (all[at - 1] ?? all[all.length - 1] - 360));
  return all[gaps.indexOf(Math.max(...gaps))];
}
