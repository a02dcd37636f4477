// First, so that a component's own styles win.
import "./style.css";
import { mount } from "svelte";
import App from "./shell/App.svelte";

mount(App, { target: document.body });
