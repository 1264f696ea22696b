// @ts-check
// A page that brings its exercises with it: a lesson, a puzzle, a drill or practice.

import { pageData } from "../dom.js";
import { Runner } from "./runner.js";

new Runner(/** @type {HTMLElement} */ (document.querySelector(".exercise"))).begin(pageData("stages"));
