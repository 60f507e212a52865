// What every page has around its panes: the heading, the sources, the dock and the theme.
import { button, counted, fill, html, iconButton } from "./dom.js";
import { recordText, Rows } from "./rows.js";

/** @typedef {import("./rows.js").Row} Row */

const CLOSE_PATH = "M4 3l4 4 4-4 1 1-4 4 4 4-1 1-4-4-4 4-1-1 4-4-4-4z";
const THEME_PATH = "M8 1a7 7 0 110 14A7 7 0 018 1zv1.5a5.5 5.5 0 000 11v-11z";
const MOST_ARTIFACTS = 2500;
const SOURCE_NAMES = new Map([
  ["sealed-run", "sealed run"],
  ["events", "set of logs"],
]);

export const dockedPortals = html("div", "portals");
const dockedRecord = html("div", "records");
const claims = new Rows("capabilities").all();

/** @param {string} view one that the run cannot feed */
export const whyLacking = (view) => `Not recorded: ${claims.find(({ name }) => name === view)?.why}.`;

/**
 * A pane of the dock.
 * @param {string} name
 * @param {import("./dom.js").Child} title
 * @param {() => void} close
 * @param {...import("./dom.js").Child} children
 */
export function closablePane(name, title, close, ...children) {
  const heading = html("h2", {}, html("span", "grow", title), iconButton("Close", CLOSE_PATH, close));
  return html("section", `pane ${name}`, heading, ...children);
}

/**
 * Shows the record behind a claim.
 * @param {string} title
 * @param {...Row} rows
 */
export function showRecord(title, ...rows) {
  const texts = rows.map((row) => html("pre", {}, recordText(row)));
  fill(
    dockedRecord,
    closablePane("record", title, () => fill(dockedRecord), html("div", "body", texts)),
  );
}

/**
 * Something that opens downward from the heading.
 * @param {string} name
 * @param {import("./dom.js").Child} summary
 * @param {...import("./dom.js").Child} children
 */
function dropdown(name, summary, ...children) {
  return html(
    "details",
    { class: name, name: "heading" },
    html("summary", {}, summary),
    html("div", "sheet", ...children),
  );
}

/**
 * A verdict, which opens to what was checked.
 * @param {boolean | null} ok null if nothing was
 * @param {import("./dom.js").Child} summary
 * @param {...import("./dom.js").Child} children
 */
export function verdictBadge(ok, summary, ...children) {
  const all = [...new Rows("fault").all(), ...new Rows("artifact").all()];
  const omitted = all.at(-1)?.omitted ? all.pop()?.omitted : 0;
  const rank = (/** @type {Row} */ { record }) =>
    record.status === "ok" ? 1 : record.fails === false ? 2 : 0;
  const items = all
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_ARTIFACTS)
    .map((row) => {
      const { status, code, path, actual, why } = row.record;
      return button(
        "line artifact",
        () => showRecord(path, row),
        html("span", ["bad", "good", "faint"][rank(row)], `${"✗✓–"[rank(row)]} ${status ?? code}`),
        html("span", "grow", path),
        html("span", "faint mono", why ?? actual?.replace("sha256:", "").slice(0, 12)),
      );
    });
  const others = all.length - items.length + omitted;
  const more = others > 0 && html("p", "faint", `and ${counted(others, "other")}: see manifest-verify`);
  const [tone, sign] = ok === null ? ["plain", "?"] : ok ? ["good", "✓"] : ["bad", "✗"];
  return dropdown(`verdict ${tone}`, [`${sign} `, html("span", {}, summary)], ...children, items, more);
}

/** @param {Row} about */
function sourceStrip(about) {
  const lacking = claims.filter((claim) => !claim.present);
  const { whole, faults } = new Rows("ending").at(0);
  const range = Object.entries(about.range).filter(([, value]) => value !== null);
  const { origin, scenario, seed, aligned } = about.header;
  const facts = [
    `From a ${SOURCE_NAMES.get(about.source) ?? about.source}${origin ? ` in ${origin}/` : ""}`,
    scenario && `scenario ${scenario}`,
    seed !== undefined && `seed ${seed}`,
    aligned && "† clocks aligned by recorded joins",
    range.length > 0 && `only ${range.map(([key, value]) => `--${key} ${value}`).join(" ")}`,
  ];
  const alarms = [!whole && "the tape is cut", faults > 0 && `the tape has ${counted(faults, "fault")}`];
  const summary = [
    ...alarms.map((alarm) => alarm && html("b", "bad", `✗ ${alarm} · `)),
    facts.filter(Boolean).join(" · "),
    lacking.length ? ` · lacks ${lacking.map((claim) => claim.name).join(", ")}` : " · lacks nothing",
  ];
  const lines = [...lacking, ...claims.filter((claim) => claim.present)].map((claim) =>
    button(
      "line claim",
      () => showRecord(claim.name, claim),
      html("span", claim.present ? "good" : "warn", `${claim.present ? "✓ has" : "✗ lacks"} ${claim.name}`),
      html("span", "grow", claim.why),
    ),
  );
  const header = button("chip", () => showRecord("The tape's header", about), "show the tape's header");
  return dropdown("sources", summary, lines, html("p", {}, header));
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
}

/** @param {Element | null} kept */
function closeDropdowns(kept) {
  for (const open of document.querySelectorAll("details[name=heading][open]")) {
    if (!open.contains(kept)) open.removeAttribute("open");
  }
}

/**
 * @param {Row} about
 * @param {{badges: import("./dom.js").Child, panes: HTMLElement, footer: HTMLElement}} parts
 */
export function assemble(about, { badges, panes, footer }) {
  document.title = `${about.run} – runtape`;
  document.body.append(
    html(
      "header",
      {},
      badges,
      html("h1", { title: about.run }, about.run),
      iconButton("Light or dark (T)", THEME_PATH, switchTheme),
    ),
    sourceStrip(about),
    html("main", {}, panes, html("aside", "dock", dockedPortals, dockedRecord)),
    footer,
  );
  document.addEventListener("click", ({ target }) =>
    closeDropdowns(target instanceof Element ? target : null),
  );
  document.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if ((key === "t" || key === "T") && !ctrlKey && !metaKey) switchTheme();
    if (key !== "Escape") return;
    closeDropdowns(null);
    fill(dockedRecord);
  });
}
