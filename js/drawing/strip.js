// The queue as chips: what was just taken, then what waits, with the new arrivals tagged.
// It keeps one height from first step to last, so that nothing below it jumps.
import { same } from "../trace/grid.js";
import { worded } from "../trace/narration.js";
import { ringColour } from "./colours.js";
import { clamp, make } from "./dom.js";

/**
 * @import { Place } from "../trace/grid.js"
 * @import { Frame, Trace } from "../trace/trace.js"
 *
 * @typedef {object} StripOptions
 * @property {boolean} [values] Whether to write a cell as 0 or 1, in place of its name.
 * @property {boolean} [compact] Whether to show one row of what waits, and no more.
 * @property {(place: Place | null) => void} onPoint
 * @property {(place: Place) => unknown} onPick
 */

const MOST_CHIPS = 12;
const MOST_STACKED = 6;
const GAP = 5;

export class Strip {
  /** @type {[HTMLElement, Place][]} */ chips = [];
  /** @type {Frame | null} */ frame = null;
  most = MOST_CHIPS;

  /**
   * @param {Trace} trace
   * @param {StripOptions} options
   */
  constructor(trace, options) {
    this.trace = trace;
    this.options = options;
    this.gone = make("div.gone");
    this.goneHeading = make("div.caption");
    this.heading = make("div.caption");
    this.line = make("div.line", { role: "group", "aria-label": trace.container[0] });
    const taken = make("div.taken", {}, this.goneHeading, this.gone);
    const waiting = make("div.waiting", {}, this.heading, this.line);
    this.el = make("div.strip", {}, ...(options.compact ? [] : [taken]), waiting);
    this.chipWidth = chipWidth(trace);
    this.el.style.setProperty("--chip", `${this.chipWidth}px`);
  }

  /**
   * @param {number} width The strip's own, in pixels.
   * @param {boolean} low Whether height is scarce.
   */
  fit(width, low) {
    const { trace, chipWidth } = this;
    const { compact } = this.options;
    const upright = !low && !compact && ["stack", "calls"].includes(trace.kind);
    const room = width - 12 - (compact ? 0 : Math.max(chipWidth, 64) + 12);
    const columns = upright ? 1 : Math.max(2, Math.floor((room + GAP) / (chipWidth + GAP)));
    const needed = Math.min(trace.largest[trace.length], upright ? MOST_STACKED : MOST_CHIPS);
    const mostRows = upright ? MOST_STACKED : compact || low ? 1 : chipWidth > 110 ? 2 : 3;
    const rows = clamp(Math.ceil(needed / columns), 1, mostRows);
    this.most = Math.min(rows * columns, MOST_CHIPS);
    this.line.classList.toggle("ml-stack", upright);
    this.line.style.setProperty("--columns", `${columns}`);
    this.line.style.setProperty("--rows", `${rows}`);
    if (this.frame) this.draw(this.frame);
  }

  /**
   * @param {number} entry
   * @param {boolean} isNew
   */
  chip(entry, isNew) {
    const { trace } = this;
    const { values, onPoint, onPick } = this.options;
    const place = trace.place(entry);
    const [wall, name] = [trace.isWall(place), trace.called(place)];
    const [number, key] = [trace.numberOf(entry, this.frame), trace.keyOf(entry)];
    const numbered = number === null ? "" : worded(trace, number).short;
    const detail = wall ? "wall" : key === null ? numbered : `key ${key}`;
    const value = trace.maze?.values?.[place[0]]?.[place[1]] ?? `${Number(wall)}`;
    const chip = make(
      "button.chip",
      {
        type: "button",
        title: [...new Set([name, detail, wall ? "" : numbered])].filter(Boolean).join(", "),
        style: `--fill: ${ringColour(trace.distance[entry])}`,
        onpointerenter: () => onPoint(place),
        onpointerleave: () => onPoint(null),
        onfocus: () => onPoint(place),
        onblur: () => onPoint(null),
        onclick: () => onPick(place),
      },
      make("span.name", {}, values && trace.maze && trace.at[entry] >= 0 ? value : name),
      make("small", {}, detail),
    );
    chip.classList.toggle("ml-wall", wall);
    chip.classList.toggle("ml-new", isNew);
    this.chips.push([chip, place]);
    return chip;
  }

  /** @param {Place | null} place */
  light(place) {
    for (const [chip, its] of this.chips) chip.classList.toggle("ml-lit", same(place, its));
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { waiting, current, joined } = frame;
    const { trace, most } = this;
    // Redrawing replaces the chips, and the keyboard's focus must not be lost with them.
    if (this.el.contains(document.activeElement)) {
      /** @type {HTMLElement | null} */ (this.el.closest("[tabindex]"))?.focus({
        preventScroll: true,
      });
    }
    this.frame = frame;
    this.chips = [];
    const fresh = new Set(joined);
    /** @param {ArrayLike<number>} entries */
    const chips = (entries) => Array.from(entries, (entry) => this.chip(entry, fresh.has(entry)));
    const [noun, front] = trace.container;
    const calls = trace.kind === "calls";
    const size = `${waiting.length.toLocaleString("en")} ${calls ? "open" : "waiting"}`;
    this.heading.textContent = `${size} · ${noun}, ${front} first`;
    const stays = !trace.tidy && waiting.includes(current);
    this.goneHeading.textContent = calls ? "This call" : stays ? "Looked at" : "Just taken";
    this.gone.replaceChildren(...chips(current < 0 ? [] : [current]));
    if (waiting.length <= most) return this.line.replaceChildren(...chips(waiting));
    const tail = trace.kind === "queue" ? Math.floor(most / 3) : 0;
    const head = most - tail - 1;
    const gap = make("span.gap", {}, `${(waiting.length - head - tail).toLocaleString("en")} more`);
    const last = waiting.slice(waiting.length - tail);
    this.line.replaceChildren(...chips(waiting.slice(0, head)), gap, ...chips(last));
  }
}

/**
 * One width for all of a trace's chips, from the longest thing that any of them says.
 * @param {Trace} trace
 */
function chipWidth(trace) {
  /** @param {string[]} texts */
  const longest = (texts) => texts.reduce((most, text) => Math.max(most, text.length), 0);
  const { maze, graph, keyNames, farthest } = trace;
  const name = longest(
    maze ? [trace.called([maze.rows - 1, maze.cols - 1])] : (graph?.names ?? []),
  );
  const number = worded(trace, farthest).short.length;
  const detail = keyNames ? 4 + longest(keyNames) : number;
  return Math.round(clamp(Math.max((maze ? 7.5 : 8.4) * name, 6.3 * detail) + 10, 52, 160));
}
