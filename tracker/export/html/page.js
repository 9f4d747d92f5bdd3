// Shows each fight's replay one turn at a time. The page reads in full without this.
// A turn names the numbered shapes and rows that make up its scene, and they are copied from the end of the page.
"use strict";

const LARGEST_SCALE = 1.5;
const READABLE_SCALE = 0.72; // A map that would be smaller than this is cropped to the action.
const SCROLLING_SCALE = 0.6; // The whole map shrinks this far, and past that it scrolls.
const CROPPED_HEIGHT = 480; // In pixels. A cropped map is no taller, unless the action is.
const SWIPE = 45; // In pixels.

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const numbers = (list) => (list ? list.split(" ").map(Number) : []);

function box(list) {
  const [left, top, width, height] = numbers(list);
  return { left, top, width, height };
}

function shape(number) {
  const copy = document.getElementById(`p${number}`).cloneNode(true);
  copy.removeAttribute("id");
  return copy;
}

// Along one axis, finds where the view starts. It stays where it was if the action is still inside it.
function viewStart(previous, length, [actionStart, actionLength], [wholeStart, wholeLength]) {
  const holdsAction = previous <= actionStart && actionStart + actionLength <= previous + length;
  const start = holdsAction ? previous : actionStart + (actionLength - length) / 2;
  return clamp(start, wholeStart, wholeStart + wholeLength - length);
}

class MapPane {
  constructor(element) {
    this.element = element;
    this.svg = element.querySelector("svg");
    this.showsWhole = false;
    this.view = {};
    element.addEventListener("scroll", () => this.placeRulers());
  }

  draw(scene) {
    this.scene = scene;
    this.rulers = numbers(scene.rulers).map(shape);
    this.svg.replaceChildren(...numbers(scene.layers).map(shape), ...this.rulers);
    this.svg.setAttribute("aria-label", `${scene.title}. The list that follows says where everyone is.`);
    this.frame();
  }

  // Shows all of a map that fits at a readable size, and otherwise the part round the action.
  frame() {
    const whole = box(this.scene.whole);
    const action = box(this.scene.action);
    const width = this.element.clientWidth;
    const height = parseFloat(getComputedStyle(this.element).maxHeight);
    if (!width) return;
    const fitting = (part) => Math.min(width / part.width, height / part.height);
    let scale = Math.min(fitting(whole), LARGEST_SCALE);
    this.isLarge = scale < READABLE_SCALE;
    if (this.isLarge) {
      const framing = Math.min(fitting(action), width < 500 ? READABLE_SCALE : 1);
      scale = Math.max(scale, this.showsWhole ? SCROLLING_SCALE : framing);
    }
    const view = { width: Math.min(width / scale, whole.width), height: Math.min(height / scale, whole.height) };
    if (this.isLarge && !this.showsWhole) {
      view.height = Math.min(view.height, Math.max(CROPPED_HEIGHT / scale, action.height));
    }
    view.left = viewStart(this.view.left, view.width, [action.left, action.width], [whole.left, whole.width]);
    view.top = viewStart(this.view.top, view.height, [action.top, action.height], [whole.top, whole.height]);
    const drawn = this.showsWhole ? whole : view;
    Object.assign(this, { view, scale, offset: [drawn.left - whole.left, drawn.top - whole.top] });
    this.svg.setAttribute("viewBox", `${drawn.left} ${drawn.top} ${drawn.width} ${drawn.height}`);
    this.svg.setAttribute("width", Math.floor(drawn.width * scale));
    this.svg.setAttribute("height", Math.floor(drawn.height * scale));
    this.element.classList.toggle("scrolls", this.showsWhole && this.isLarge);
    this.element.scrollTo((view.left - drawn.left) * scale, (view.top - drawn.top) * scale);
    this.placeRulers();
  }

  // The map may be partly outside the window. This scrolls the page no further than it must to show the action.
  scrollToAction() {
    const action = box(this.scene.action);
    const pane = this.element.getBoundingClientRect();
    const inWindow = (y) => clamp(new DOMPoint(0, y).matrixTransform(this.svg.getScreenCTM()).y, pane.top, pane.bottom);
    const above = Math.min(inWindow(action.top), 0);
    const below = Math.max(inWindow(action.top + action.height) - innerHeight, 0);
    scrollBy(0, above + below);
  }

  placeRulers() {
    const [columns, rows] = this.rulers;
    columns?.setAttribute("transform", `translate(0 ${this.offset[1] + this.element.scrollTop / this.scale})`);
    rows?.setAttribute("transform", `translate(${this.offset[0] + this.element.scrollLeft / this.scale} 0)`);
  }
}

class Replay {
  constructor(element) {
    this.element = element;
    this.turns = [...element.querySelectorAll("article")];
    this.map = new MapPane(element.querySelector(".map"));
    this.slider = element.querySelector("input");
    this.slider.max = this.turns.length - 1;
    this.slider.addEventListener("input", () => this.show(this.slider.valueAsNumber));
    // Scrolling the page during a drag would take the slider from under the pointer.
    this.slider.addEventListener("change", () => this.map.scrollToAction());
    this.button("back").addEventListener("click", () => this.step(-1));
    this.button("on").addEventListener("click", () => this.step(1));
    this.onToggle("whole", (isOn) => (this.map.showsWhole = isOn));
    this.onToggle("list", (isOn) => element.classList.toggle("listed", isOn));
    this.listenForSwipes();
    this.at = 0;
    this.show(Math.max(this.turns.findIndex((turn) => turn.dataset.round !== "0"), 0));
  }

  get isListed() {
    return this.element.classList.contains("listed");
  }

  button(name) {
    return this.element.querySelector(`[data-does="${name}"]`);
  }

  onToggle(name, apply) {
    const button = this.button(name);
    button.addEventListener("click", () => {
      const isOn = button.getAttribute("aria-pressed") !== "true";
      button.setAttribute("aria-pressed", isOn);
      apply(isOn);
      this.frame();
    });
  }

  frame() {
    this.map.frame();
    this.button("whole").hidden = !this.map.isLarge;
  }

  show(at) {
    this.turns[this.at].classList.remove("shown");
    this.at = clamp(at, 0, this.turns.length - 1);
    const turn = this.turns[this.at];
    turn.classList.add("shown");
    const rows = document.getElementById("people").content.children;
    const people = numbers(turn.dataset.people).map((number) => rows[number].cloneNode(true));
    this.element.querySelector(".people.live").replaceChildren(...people);
    this.element.querySelector(".stage .key").textContent = turn.dataset.key ?? "";
    this.map.draw(turn.dataset);
    this.frame();
    this.announce(turn);
  }

  announce(turn) {
    const place = `${this.at + 1} of ${this.turns.length}`;
    const spoken = document.createElement("span");
    spoken.className = "spoken";
    spoken.textContent = `. ${turn.querySelector(".told").innerText}`;
    this.element.querySelector("output").replaceChildren(place, spoken);
    this.slider.value = this.at;
    this.slider.setAttribute("aria-valuetext", `${place}: ${turn.querySelector("h4").textContent}`);
    // A button that was really disabled would lose the focus.
    this.button("back").setAttribute("aria-disabled", this.at === 0);
    this.button("on").setAttribute("aria-disabled", this.at === this.turns.length - 1);
  }

  goTo(at) {
    this.show(at);
    this.map.scrollToAction();
  }

  step(by) {
    this.goTo(this.at + by);
  }

  // Goes to the first turn of the next round, or back to the nearest first turn of a round.
  stepRound(by) {
    const startsRound = (at) => this.turns[at].dataset.round !== this.turns[at - 1].dataset.round;
    let at = this.at + by;
    while (at > 0 && at < this.turns.length && !startsRound(at)) at += by;
    this.goTo(at);
  }

  listenForSwipes() {
    let start = null;
    const begin = (event) => {
      const isTaken = event.target.closest("input, .scrolls") || this.isListed || visualViewport.scale > 1.05;
      start = event.touches.length === 1 && !isTaken ? event.touches[0] : null;
    };
    const finish = (event) => {
      if (!start) return;
      const across = event.changedTouches[0].clientX - start.clientX;
      const down = event.changedTouches[0].clientY - start.clientY;
      if (Math.abs(across) > Math.max(SWIPE, 1.5 * Math.abs(down))) this.step(across < 0 ? 1 : -1);
    };
    this.element.addEventListener("touchstart", begin, { passive: true });
    this.element.addEventListener("touchend", finish);
  }

  // How many pixels of its height are in the window. It is negative by the distance if none are.
  get inView() {
    const { top, bottom } = this.element.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  }

  reveal(entry) {
    this.show(this.turns.indexOf(entry.closest("article")));
    entry.closest("details")?.setAttribute("open", "");
    if (!this.isListed) this.element.scrollIntoView();
    entry.scrollIntoView({ block: "nearest" });
    entry.querySelector("a").focus({ preventScroll: true });
  }
}

const KEYS = new Map([
  ["ArrowLeft", (replay) => replay.step(-1)],
  ["ArrowRight", (replay) => replay.step(1)],
  ["[", (replay) => replay.step(-1)],
  ["]", (replay) => replay.step(1)],
  ["{", (replay) => replay.stepRound(-1)],
  ["}", (replay) => replay.stepRound(1)],
]);
// Outside a replay, these keep their usual job of scrolling the page.
const KEYS_WITH_FOCUS = new Map([
  ["Home", (replay) => replay.goTo(0)],
  ["End", (replay) => replay.goTo(Infinity)],
]);

function onKey(event, replays) {
  const isShortcut = (event.altKey || event.ctrlKey || event.metaKey) && event.key.length > 1;
  if (isShortcut || event.metaKey || event.target.closest(".wide, .scrolls")) return;
  const focused = replays.find((each) => each.element.contains(event.target) && each.inView > 0);
  const replay = focused ?? replays.reduce((best, each) => (each.inView > best.inView ? each : best));
  const action = KEYS.get(event.key) ?? (focused && KEYS_WITH_FOCUS.get(event.key));
  if (!action || replay.isListed) return;
  event.preventDefault();
  if (replay.inView < Math.min(innerHeight, replay.element.offsetHeight) / 2) replay.element.scrollIntoView();
  action(replay);
}

function start() {
  const replays = [...document.querySelectorAll(".replay")].map((element) => new Replay(element));
  const followLink = () => {
    const entry = document.getElementById(location.hash.slice(1));
    if (entry?.matches(".entry")) replays.find((each) => each.element.contains(entry)).reveal(entry);
  };
  addEventListener("keydown", (event) => onKey(event, replays));
  addEventListener("resize", () => replays.forEach((each) => each.frame()));
  addEventListener("hashchange", followLink);
  addEventListener("click", (event) => {
    // Following the same link twice does not change the address.
    if (location.hash && event.target.closest("a")?.hash === location.hash) {
      if (document.getElementById(location.hash.slice(1))?.matches(".entry")) event.preventDefault();
      followLink();
    }
  });
  followLink();
}

document.documentElement.classList.add("scripted");
addEventListener("DOMContentLoaded", start);
