// The BFS tree of a graph search, growing from left to right, one column a level.
import { ringColour } from "./colours.js";
import { make } from "./dom.js";

const ROW_HEIGHT = 28;
const LONGEST_NAME = 22;

export class Tree {
  constructor(trace) {
    const { names, rows } = trace.graph;
    const longest = Math.min(LONGEST_NAME, Math.max(...names.map((name) => name.length)));
    Object.assign(this, { trace, box: Math.max(40, 7 * longest + 14) });
    this.x = (node) => 4 + trace.distance[node] * (this.box + 30);
    this.y = (node) => 40 + rows[node] * ROW_HEIGHT;
    this.edges = names.map((_, node) => make("path.edge", node ? { d: this.curve(trace.parent[node], node) } : {}));
    this.nodes = names.map((name, node) =>
      make(
        "g.node",
        { "data-node": node, transform: `translate(${this.x(node)} ${this.y(node)})` },
        make("title", {}, name),
        make("rect", { y: -11, width: this.box, height: 22, rx: 6 }),
        make("text", { x: this.box / 2 }, name.length > longest ? `${name.slice(0, longest - 1)}…` : name),
      ),
    );
    const levels = names.map((_, node) => node).filter((node) => trace.distance[node] !== trace.distance[node - 1]);
    const headings = levels.map((node) =>
      make("text.level", { x: this.x(node) + this.box / 2, y: 12 }, `${this.box < 70 ? "" : "distance "}${trace.distance[node]}`),
    );
    this.back = make("g");
    const size = { width: this.x(names.length - 1) + this.box + 6, height: 58 + Math.max(...rows) * ROW_HEIGHT };
    this.el = make("div.tree", { role: "group", "aria-label": "The search tree" },
      make("svg", size, ...headings, ...this.edges, this.back, ...this.nodes));
    this.onPath = new Set();
    for (let node = trace.end ?? -1; node >= 0; node = trace.parent[node]) this.onPath.add(node);
  }

  curve(from, to) {
    const [x, y] = [this.x(from) + this.box, this.y(from)];
    const level = this.x(to) === this.x(from);
    if (this.x(to) < this.x(from)) return this.curve(to, from);
    const end = this.x(to) + (level ? this.box : 0);
    return `M${x} ${y} C${x + 20} ${y} ${end + (level ? 20 : -20)} ${this.y(to)} ${end} ${this.y(to)}`;
  }

  fit() {} // The tree scrolls instead.

  locate(event) {
    const node = event.target.closest("[data-node]");
    return node && [Number(node.dataset.node)];
  }

  light(place) {
    this.el.querySelector(".ml-lit")?.classList.remove("ml-lit");
    if (place) this.nodes[place[0]].classList.add("ml-lit");
  }

  draw({ done, waiting, current, verdicts, path }) {
    const shown = done.length + waiting.length;
    this.nodes.forEach((element, node) => {
      element.style.display = this.edges[node].style.display = node < shown ? "" : "none";
      element.style.setProperty("--fill", node < done.length ? PALETTE.near : ringColour(this.trace.distance[node]));
      element.classList.toggle("ml-current", node === current);
      this.edges[node].classList.toggle("ml-route", path && this.onPath.has(node));
    });
    const seen = verdicts.filter(({ verdict }) => verdict === "seen");
    this.back.replaceChildren(...seen.map(({ place }) => make("path.edge.back", { d: this.curve(current, place[0]) })));
    const focus = Math.max(current, 0);
    this.el.scrollTo(this.x(focus) + this.box - this.el.clientWidth / 2, this.y(focus) - this.el.clientHeight / 2);
  }
}
