/** Where the visitor is. The browser is asked only when they press a button for it. */
import type { Point } from "./geometry";

const OPTIONS = { enableHighAccuracy: true, maximumAge: 5000 };

function inWords({ code, PERMISSION_DENIED }: GeolocationPositionError): string {
  if (!isSecureContext) return "Browsers give a position only to pages at an https address.";
  if (code === PERMISSION_DENIED) return "Your browser does not share your position. You can allow it in its settings.";
  return "Your position cannot be found just now.";
}

export function locate(): Promise<Point> {
  return new Promise((resolve, reject) =>
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => resolve({ latitude: coords.latitude, longitude: coords.longitude }),
      (error) => reject(new Error(inWords(error))),
      { ...OPTIONS, timeout: 20_000 },
    ),
  );
}

/** Follows the visitor while it is on and its component is shown. */
export class Follower {
  isOn = $state(false);
  position = $state.raw<Point & { accuracy: number }>();
  problem = $state<string>();

  constructor() {
    $effect(() => {
      if (!this.isOn) return;
      const watch = navigator.geolocation.watchPosition(
        ({ coords: { latitude, longitude, accuracy } }) => {
          [this.position, this.problem] = [{ latitude, longitude, accuracy }, undefined];
        },
        (error) => ([this.problem, this.isOn] = [inWords(error), error.code !== error.PERMISSION_DENIED]),
        OPTIONS,
      );
      return () => {
        navigator.geolocation.clearWatch(watch);
        this.position = undefined;
      };
    });
  }

  toggle(): void {
    this.isOn = !this.isOn;
  }
}
