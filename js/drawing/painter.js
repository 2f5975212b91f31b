// Paints one frame on a board. Numbers and chips go on top of the cells only where there is room.
import LOOK from "../../mazelab/views/look.json";
import { indexIn, same } from "../trace/grid.js";
import { ringColour } from "./colours.js";

/**
 * @import { Place } from "../trace/grid.js"
 * @import { Frame } from "../trace/trace.js"
 * @import { Board } from "./board.js"
 */

/** @type {Record<string, string>} */
export const GLYPHS = { queued: "+", seen: "=", wall: "×", outside: "∅", skipped: "?" };
/** The smallest cell with room for a number between two badges. */
export const ROOMY = 30;

export class Painter {
  /**
   * @param {Board} board
   * @param {Partial<Frame>} frame
   */
  constructor(board, frame) {
    this.board = board;
    this.frame = frame;
    this.pen = /** @type {CanvasRenderingContext2D} */ (board.el.getContext("2d"));
    this.cell = board.cell;
    this.labelled = board.cell >= LOOK.smallestLabelled;
    this.wide = Math.max(board.view.cols * board.cell, 2);
    this.tall = Math.max(board.view.rows * board.cell, 2);
    /** @type {Map<number, string>} What is written in each cell, by its index. */
    this.texts = new Map();
    /** @type {Place[]} Where the search has started from so far. */
    this.starts = [];
  }

  paint() {
    const { pen, board, frame, labelled } = this;
    const { scale, margin } = board;
    const current = (frame.current ?? -1) < 0 ? null : board.trace.place(frame.current ?? 0);
    pen.resetTransform();
    pen.clearRect(0, 0, board.el.width, board.el.height);
    pen.setTransform(scale, 0, 0, scale, margin * scale, margin * scale);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
    Object.assign(pen, { lineJoin: "round", lineCap: "round" });
    this.image(board.shading.cells(labelled ? { ...frame, waiting: [] } : frame));
    this.rulers();
    if (labelled) this.entries();
    this.path();
    if (current) this.outline(current, LOOK.path, 3);
    this.ends();
    if (labelled && current) this.verdicts(current);
    if (labelled) this.writing();
    for (const { place, text } of frame.marks ?? []) {
      if (!board.inView(place, 1)) continue;
      this.badge(board.centre(place), Math.max(8, this.cell * 0.3), text, LOOK.ink, "white");
    }
    for (const place of [board.lit, board.cursor]) {
      if (!place) continue;
      this.outline(place, "white", 6);
      this.outline(place, LOOK.ink, 3);
    }
  }

  /** @param {HTMLCanvasElement} image One pixel for each cell of the whole maze. */
  image(image) {
    const { left, top, cols, rows } = this.board.view;
    this.pen.imageSmoothingEnabled = this.cell * this.board.scale < 2;
    this.pen.drawImage(image, left, top, cols, rows, 0, 0, this.wide, this.tall);
  }

  rulers() {
    const { pen, cell, wide, tall, labelled } = this;
    const { view, margin } = this.board;
    Object.assign(pen, { strokeStyle: LOOK.grid, lineWidth: 1 });
    Object.assign(pen, { fillStyle: "#80868f", font: "11px sans-serif" });
    const every = labelled
      ? 1
      : ([5, 10, 20, 50, 100, 200, 500].find((n) => n * cell >= 34) ?? 1e9);
    const out = -0.6 * margin;
    for (let col = 0; col < view.cols; col += every) {
      pen.fillText(`${view.left + col}`, (col + 0.5) * cell, out, every * cell - 2);
    }
    for (let row = 0; row < view.rows; row += every) {
      pen.fillText(`${view.top + row}`, out, (row + 0.5) * cell, 0.8 * margin);
    }
    pen.strokeRect(-0.5, -0.5, wide + 1, tall + 1);
    pen.fillStyle = LOOK.grid;
    for (let row = 1; labelled && row < view.rows; row++) pen.fillRect(0, row * cell - 1, wide, 1);
    for (let col = 1; labelled && col < view.cols; col++) pen.fillRect(col * cell - 1, 0, 1, tall);
  }

  /** Draws each cell that awaits its first turn as a chip, and settles what each cell says. */
  entries() {
    const { trace, maze, view } = this.board;
    const { row, col, at, stands } = trace;
    const [bottom, right] = [view.top + view.rows, view.left + view.cols];
    /** @param {ArrayLike<number>} entries */
    const inView = (entries = []) => {
      const kept = [];
      for (let i = 0; i < entries.length; i++) {
        const e = entries[i];
        if (row[e] >= view.top && row[e] < bottom && col[e] >= view.left && col[e] < right) {
          kept.push(e);
        }
      }
      return kept;
    };
    const [done, waiting] = [inView(this.frame.done), inView(this.frame.waiting)];
    const covered = new Set(done.map((entry) => at[entry]));
    for (const entry of waiting) {
      if (!covered.has(at[entry])) this.chip(entry);
      covered.add(at[entry]);
    }
    // Of a cell's entries, the latest that stands gives the number.
    for (const entry of [...done, ...waiting, ...inView(this.frame.thrown)].sort((a, b) => a - b)) {
      if (trace.parent[entry] < 0) this.starts.push(trace.place(entry));
      if ((stands && !stands[entry]) || trace.isWall(trace.place(entry))) continue;
      this.texts.set(at[entry], `${trace.numberOf(entry, this.frame) ?? ""}`);
    }
    for (const { place, text } of this.frame.labels ?? []) {
      this.texts.set(indexIn(maze, place), text);
    }
  }

  /** @param {number} entry */
  chip(entry) {
    const { pen, cell } = this;
    const { trace, maze } = this.board;
    const [x, y] = this.board.centre(trace.place(entry));
    const [colour, dark] = [ringColour(trace.distance[entry]), !maze.cells[trace.at[entry]]];
    Object.assign(pen, { fillStyle: colour, strokeStyle: dark ? colour : LOOK.ink });
    pen.lineWidth = dark ? 3 : 1;
    pen.beginPath();
    pen.roundRect(x - cell * 0.39, y - cell * 0.39, cell * 0.78, cell * 0.78, cell * 0.16);
    if (!dark) pen.fill();
    pen.stroke();
  }

  /** Each cell's number in its middle, and its cost or its own value in a corner. */
  writing() {
    const { pen, cell } = this;
    const { view, maze, trace } = this.board;
    const large = `${Math.max(9, Math.round(cell * 0.38))}px sans-serif`;
    const small = `${Math.max(8, Math.round(cell * 0.24))}px sans-serif`;
    const valuesAlone = maze.values && trace.held && !trace.held.includes(1);
    for (let row = view.top; row < view.top + view.rows; row++) {
      for (let col = view.left; col < view.left + view.cols; col++) {
        const at = row * maze.cols + col;
        const own = maze.values?.[row][col] ?? (maze.cells[at] > 1 ? `+${maze.cells[at]}` : "");
        const [middle, corner] = valuesAlone ? [own, ""] : [this.texts.get(at) ?? "", own];
        const [x, y] = this.board.centre([row, col]);
        pen.fillStyle = maze.cells[at] ? LOOK.ink : "white";
        if (middle) {
          pen.font = large;
          pen.fillText(middle, x, y + 1, cell * 0.7);
        }
        if (corner && !(middle && cell < 26)) {
          Object.assign(pen, { font: small, globalAlpha: maze.values ? 0.6 : 1 });
          pen.fillText(corner, x + cell * 0.26, y + cell * 0.33, cell * 0.45);
          pen.globalAlpha = 1;
        }
      }
    }
  }

  path() {
    const { pen, cell, board } = this;
    const { route, path } = this.frame;
    if (!route && !path) return;
    const rows = route?.map(([row]) => row) ?? board.trace.pathRow;
    const cols = route?.map(([, col]) => col) ?? board.trace.pathCol;
    if (cell < 2) return this.image(board.shading.path(rows, cols));
    pen.save();
    pen.beginPath();
    pen.rect(0, 0, this.wide, this.tall);
    pen.clip();
    pen.beginPath();
    for (let i = 1, drawing = false; i < rows.length; i++) {
      const from = [rows[i - 1], cols[i - 1]];
      const to = [rows[i], cols[i]];
      const shown = board.inView(from) || board.inView(to);
      if (shown && !drawing) pen.moveTo(...board.centre(from));
      if (shown) pen.lineTo(...board.centre(to));
      drawing = shown;
    }
    Object.assign(pen, { strokeStyle: LOOK.path, lineWidth: cell / 2 });
    pen.globalAlpha = this.labelled ? 0.36 : 1;
    pen.stroke();
    pen.restore();
  }

  /** S and G, which move to a corner when their cell has something else to say. */
  ends() {
    const { cell, board } = this;
    const { start, goal, values } = board.maze;
    const starts = start ? [start] : this.starts;
    for (const place of [...starts, ...(goal ? [goal] : [])]) {
      if (!board.inView(place)) continue;
      const letters = `${starts.some((s) => same(s, place)) ? "S" : ""}${same(goal, place) ? "G" : ""}`;
      const aside =
        (this.labelled && values) ||
        this.texts.get(board.trace.index(place)) ||
        this.frame.marks?.some((mark) => same(mark.place, place));
      const shift = aside ? cell * (cell < ROOMY ? 0.48 : 0.36) : 0;
      const [x, y] = board.centre(place);
      const radius = Math.max(6, cell * (aside ? 0.17 : 0.3));
      this.badge([x - shift, y - shift], radius, letters, LOOK.path, "white");
    }
  }

  /**
   * A badge on the way to each neighbour. In a small cell it is a dot, which hides no number.
   * @param {Place} current
   */
  verdicts(current) {
    const { cell, board } = this;
    for (const { way, place, verdict } of this.frame.verdicts ?? []) {
      if (!way || !board.inView(current) || !board.inView(place, 1)) continue;
      const near = Math.max(...way.map(Math.abs)) === 1;
      const [down, across] = near ? way.map((by) => -by / 2) : [-0.36, 0.36];
      const [x, y] = board.centre(place);
      const [fill, ink] = verdict === "queued" ? [LOOK.ink, "white"] : ["white", LOOK.ink];
      const [share, glyph] = cell < ROOMY ? [0.12, ""] : [0.16, GLYPHS[verdict]];
      this.badge([x + across * cell, y + down * cell], cell * share, glyph, fill, ink);
    }
  }

  /**
   * @param {Place} place
   * @param {string} colour
   * @param {number} width
   */
  outline(place, colour, width) {
    if (!this.board.inView(place, this.board.trace.index(place) < 0 ? 1 : 0)) return;
    const side = Math.max(this.cell, 9);
    const [x, y] = this.board.centre(place);
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: side < ROOMY ? width * 0.6 : width });
    this.pen.strokeRect(x - side / 2, y - side / 2, side, side);
  }

  /**
   * @param {number[]} point
   * @param {number} radius
   * @param {string} text
   * @param {string} fill
   * @param {string} ink
   */
  badge([x, y], radius, text, fill, ink) {
    const { pen } = this;
    Object.assign(pen, { fillStyle: fill, strokeStyle: ink, lineWidth: 1 });
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
    Object.assign(pen, { fillStyle: ink, font: `bold ${Math.round(radius * 1.35)}px sans-serif` });
    pen.fillText(text, x, y + 0.5, radius * 1.7);
  }
}
