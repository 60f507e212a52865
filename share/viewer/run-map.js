// The world: its places and rooms, who is where, and its gauges.
import { chart } from "./chart.js";
import { button, fill, html, nothing, shown, svg } from "./dom.js";
import { countUntil, countWhile, groupBy, Rows } from "./rows.js";
import { descendButton } from "./run-portals.js";
import { showRecord, whyLacking } from "./shell.js";

/** @typedef {import("./rows.js").Row} Row */
/** @typedef {import("./run.js").Run} Run */

const MOST_TOKENS = 40;

/**
 * @param {Run} run
 * @param {Row} agent its latest row
 */
function token(run, agent) {
  const { ref, basis, since } = agent;
  const explain = () =>
    since === null ? showRecord(`Where ${agent.label} is`, agent) : run.inspect({ ...agent, t: since });
  const sign = basis === "heuristic" ? "†" : "•";
  return html(
    "span",
    `token ${basis} ${run.now.subjects.includes(ref) ? "active" : ""}`,
    run.refButton(ref),
    button({ class: "basis", title: `The placement is ${basis}: show why` }, explain, sign),
  );
}

/**
 * A trace's rooms keep their order from left to right and from top to bottom.
 * @param {Row[]} spots
 * @param {HTMLElement[]} cards
 */
function arrangeAsRecorded(spots, cards) {
  if (!spots.every(({ scene }) => Array.isArray(scene))) return;
  const [columns, rows] = [0, 1].map((axis) =>
    [...new Set(spots.map(({ scene }) => scene[axis]))].sort((a, b) => a - b),
  );
  const cells = spots.map(({ scene }) => `${rows.indexOf(scene[1]) + 1} / ${columns.indexOf(scene[0]) + 1}`);
  if (columns.length <= 3 && new Set(cells).size === cells.length)
    cards.forEach((card, i) => (card.style.gridArea = cells[i]));
}

/**
 * Cards in a grid, with a line for each route between two of them.
 * @param {Row[]} spots
 * @param {Row[]} routes
 */
function floorPlan(spots, routes) {
  const cards = spots.map(({ kind }) => html("div", `spot ${kind}`));
  const byRef = new Map(spots.map(({ ref }, i) => [ref, cards[i]]));
  const lines = svg("svg", { class: "routes" });
  const element = html("div", "floor", lines, cards);
  const centre = (/** @type {HTMLElement} */ card) =>
    `${card.offsetLeft + card.offsetWidth / 2} ${card.offsetTop + card.offsetHeight / 2}`;
  const drawRoute = (/** @type {Row} */ route) => {
    const [from, to] = [byRef.get(route.from), byRef.get(route.to)];
    const click = () => showRecord(`Route ${route.label}`, route);
    return (
      from && to && svg("path", { d: `M${centre(from)}L${centre(to)}`, click }, svg("title", {}, route.label))
    );
  };
  arrangeAsRecorded(spots, cards);
  new ResizeObserver(() => fill(lines, routes.map(drawRoute))).observe(element);
  return { element, cards };
}

/**
 * One map: the world's, or a membrane's.
 * @param {Run} run
 * @param {Rows} section
 */
function survey(run, section) {
  const kinds = groupBy(section.all(), ({ kind }) => kind);
  const [places, rooms, routes, signals, moves] = ["place", "room", "route", "signal", "agent"].map(
    (kind) => kinds.get(kind) ?? [],
  );
  const histories = [...groupBy(moves, ({ ref }) => ref).values()];
  const floors = [places, rooms].map((spots) => ({ spots, ...floorPlan(spots, routes) }));
  const elsewhere = html("div", "elsewhere");
  const findings = signals.filter(({ type }) => type !== "variable");
  const element = html(
    "div",
    {},
    floors.map(
      ({ spots, element: floor }, i) => spots.length > 0 && [html("h3", {}, i ? "Rooms" : "Places"), floor],
    ),
    elsewhere,
    findings.length > 0 && html("h3", {}, "At the end"),
    findings.map((row) =>
      button(
        "line",
        () => showRecord(row.label, row),
        html("span", "grow", `${row.type} ${row.label}`),
        html("b", {}, shown(row.final)),
      ),
    ),
  );

  /**
   * @param {Row} spot
   * @param {Row[]} present
   */
  function contents(spot, present) {
    const named =
      spot.kind === "room"
        ? run.refButton(spot.ref)
        : button("ref", () => showRecord(spot.label, spot), spot.label);
    const members = places.length && spot.members ? spot.members.slice(0, MOST_TOKENS) : [];
    return [
      named,
      html(
        "div",
        "tokens",
        present.slice(0, MOST_TOKENS).map((agent) => token(run, agent)),
      ),
      present.length > MOST_TOKENS && html("span", "faint", `and ${present.length - MOST_TOKENS} more`),
      members.length > 0 &&
        html("span", "faint", members.map((/** @type {string} */ ref) => run.label(ref)).join(", ")),
    ];
  }

  function draw() {
    const agents = histories.map((history) => history[Math.max(countUntil(history, run.now.t) - 1, 0)]);
    const located = groupBy(agents, (agent) => agent.in);
    const way = (/** @type {Row} */ { from, to }) =>
      from ? `left ${run.label(from)}${to ? ` for ${run.label(to)}` : ""}` : "no recorded place";
    const doors = run.membranes.filter(
      (team) => team !== run.membrane && agents.some(({ ref }) => ref === team.representative),
    );
    for (const { spots, cards } of floors) {
      spots.forEach((spot, i) => {
        fill(cards[i], contents(spot, located.get(spot.ref) ?? []));
        cards[i].classList.toggle(
          "active",
          run.now.subjects.includes(spot.ref) && !run.now.type.startsWith("presence."),
        );
      });
    }
    fill(
      elsewhere,
      (located.get(null) ?? [])
        .slice(0, MOST_TOKENS)
        .map((agent) => html("div", "byline", token(run, agent), html("span", "faint", way(agent)))),
      agents.some(({ basis }) => basis === "heuristic") &&
        html("p", "faint", "† heuristic: no record says where they are"),
      doors.length > 0 && html("h3", {}, "Teams"),
      doors.map((team) => html("div", "byline", run.refButton(team.ref), descendButton(run, team))),
    );
  }

  return { element, draw };
}

/**
 * @param {Run} run
 * @param {Row} variable as of the end, with its trajectory
 */
function gauge(run, variable) {
  /** @type {Row[]} */
  const points = variable.trajectory;
  const { element: drawing, point } = chart(points.map(({ value }) => value));
  const element = html("div", "gauge");
  run.cursor.follow(() => {
    const { tick, t } = run.now;
    const index = tick === null ? -1 : countWhile(points.length, (i) => points[i].tick <= tick) - 1;
    const value = points.length ? points[index]?.value : t === variable.t ? variable.value : null;
    const explain = () => showRecord(`Variable ${variable.id}`, ...points.slice(index, index + 1), variable);
    point(index);
    fill(
      element,
      run.refButton(`variable:${variable.id}`),
      points.length ? drawing : html("span", "faint", "final value only"),
      button("value", explain, shown(value)),
    );
  });
  return element;
}

/** @param {Run} run */
export function mapPane(run) {
  const sections = [new Rows("map"), ...run.membranes.map((_, i) => new Rows(`map-${i}`))];
  /** @type {ReturnType<typeof survey>[]} */
  const surveys = [];
  const holder = html("div");
  run.cursor.follow(() => {
    const index = run.membrane ? run.membranes.indexOf(run.membrane) + 1 : 0;
    const { element, draw } = (surveys[index] ??= survey(run, sections[index]));
    if (!element.isConnected) fill(holder, element, !sections[index].present && nothing(whyLacking("map")));
    draw();
  });
  const gauges = run.variables.map((variable) => gauge(run, variable));
  const body = html("div", "body", holder, gauges.length > 0 && html("h3", {}, "Variables"), gauges);
  return html("section", "pane map", html("h2", {}, "World"), body);
}
