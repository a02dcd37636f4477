import { journey } from "./browser.js";
import { followTutorial } from "./tutorial.js";

journey("the editors' tutorial can be followed", [], ({ page, look }) => followTutorial(page, look));
