// The pages, in the order of the navigation. A page is made for each session, as `make(session)`, which gives:
//
//   node          its element, made once
//   show(params)  called when it is entered, and whenever the address changes while it is on screen
//   hide()        optional: called when it is left
//   press(key)    optional: a shortcut. It returns whether it acted
//   badge         optional: an element beside its title

import { auditPage } from "./audit.js";
import { controlsPage } from "./controls.js";
import { promptsPage } from "./prompts.js";
import { trendsPage } from "./trends.js";
import { waitingPage } from "./waiting.js";

export const PAGES = [
  { name: "waiting", title: "Waiting", make: waitingPage },
  { name: "audit", title: "Log", make: auditPage },
  { name: "trends", title: "Trends", make: trendsPage },
  { name: "prompts", title: "Prompts", make: promptsPage },
  { name: "controls", title: "Controls", make: controlsPage },
];
