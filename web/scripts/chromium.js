// Starts the machine's own Chromium, for the tests, the pictures and timing.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
const executablePath =
  process.env.CHROMIUM ?? ["chromium", "chromium-browser", "google-chrome"].flatMap(onPath).find(existsSync);

export const launch = () => chromium.launch({ executablePath, args: [...QUIET, "--disable-lcd-text"] });
