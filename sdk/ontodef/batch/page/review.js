"use strict";

const GAP = "…";
const PAGE_SIZE = 50; // only one page is ever in the document, so the number of rows hardly matters
const byId = (id) => document.getElementById(id);
const count = (number) => number.toLocaleString("en");
const { about, rows } = JSON.parse(byId("data").textContent);

let shown = []; // those that passed the filter when it was last changed
let cursor = 0; // an index into `shown`
const undoable = [];

// The curator's work. Each class has a key of its own, so two tabs do not overwrite each other.

const storagePrefix = `ontodef${about.version}:${hash(about.ontology)}:`;
const keyOf = (row) => storagePrefix + (row.id || row.label);
const textOf = (row) => row.work.text ?? row.text;

function hash(text) {
  let value = 0x811c9dc5; // FNV-1a
  for (let i = 0; i < text.length; i++) value = Math.imul(value ^ text.charCodeAt(i), 0x01000193);
  return (value >>> 0).toString(36);
}

function restore(row) {
  row.work = {};
  try {
    const { on, ...work } = JSON.parse(localStorage.getItem(keyOf(row))) ?? {};
    row.work = work;
    // A later batch may suggest something else, which nobody has decided on.
    if (on !== hash(textOf(row))) delete work.decision;
  } catch {
    byId("unsaved").hidden = false;
  }
}

function store(row, work) {
  row.work = work;
  row.searched = undefined;
  try {
    localStorage.setItem(keyOf(row), JSON.stringify({ ...work, on: hash(textOf(row)) }));
  } catch {
    byId("unsaved").hidden = false;
  }
}

function change(row, changes, kind) {
  const last = undoable.at(-1);
  if (!kind || last?.row !== row || last.kind !== kind) undoable.push({ row, kind, work: row.work }); // typing is one step
  const work = { ...row.work, ...changes };
  if (work.text === row.text) delete work.text;
  if (work.decision === "accepted" && faultOf(work.text ?? row.text)) delete work.decision;
  store(row, work);
  refresh(row);
}

function faultOf(text) {
  if (!text.trim()) return "Write a definition before you accept it.";
  return text.includes(GAP) ? `Fill in each ${GAP} before you accept this.` : "";
}

// Actions

function decide(decision) {
  const row = shown[cursor];
  const fault = decision === "accepted" && faultOf(textOf(row));
  if (fault) {
    edit();
    say(fault);
    return;
  }
  change(row, { decision });
  moveTo(decision ? cursor + 1 : cursor);
}

function edit() {
  const editor = elementAt(cursor).querySelector("textarea");
  const gap = editor.value.indexOf(GAP);
  editor.focus();
  if (gap >= 0) editor.setSelectionRange(gap, gap + 1);
  else editor.setSelectionRange(editor.value.length, editor.value.length);
}

function choose(number) {
  const row = shown[cursor];
  const text = [row.text, ...row.alternatives][number];
  if (text !== undefined && text !== textOf(row)) change(row, { text, decision: undefined });
}

function undo() {
  const last = undoable.pop();
  if (!last) return;
  store(last.row, last.work);
  if (shown.includes(last.row)) moveTo(shown.indexOf(last.row));
  refresh(last.row);
}

// The same rule as ontodef's own table writer: an apostrophe stops a spreadsheet from running a cell.
function cell(text) {
  const guarded = /^['\s]*[=+\-@]/.test(text) ? `'${text}` : text;
  return /["\r\n\t]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

function download() {
  const accepted = rows.filter((row) => row.work.decision === "accepted");
  if (!accepted.length) return say("Nothing is accepted yet.");
  const table = [
    ["id", "label", "definition", "references", "format_version"],
    ...accepted.map((row) => [row.id, row.label, textOf(row).trim(), row.work.references ?? "", `${about.version}`]),
  ];
  const text = table.map((cells) => `${cells.map(cell).join("\t")}\n`).join("");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/tab-separated-values" }));
  link.download = "accepted.tsv";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function applyFilter() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const status = byId("status").value;
  const least = Number(byId("least").value);
  const isOfKind = {
    "": () => true,
    complete: (row) => !textOf(row).includes(GAP),
    gaps: (row) => textOf(row).includes(GAP),
    warnings: (row) => row.warnings.length > 0,
    edited: (row) => row.work.text !== undefined,
  }[byId("kind").value];
  const searched = (row) => (row.searched ??= [row.id, row.label, ...row.parents, textOf(row)].join(" ").toLowerCase());
  shown = rows.filter(
    (row) =>
      row.confidence >= least &&
      (!status || status === (row.work.decision ?? "undecided")) &&
      isOfKind(row) &&
      words.every((word) => searched(row).includes(word)),
  );
  cursor = 0;
  drawPage();
}

// Drawing. Text only ever enters the page as text nodes.

const pageStart = (index) => index - (index % PAGE_SIZE);
const elementAt = (index) => byId("rows").children[index - pageStart(cursor)];

function say(message) {
  byId("message").textContent = message;
}

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

function moveTo(index, { focus = true } = {}) {
  if (!shown.length) return;
  const from = cursor;
  cursor = Math.max(0, Math.min(index, shown.length - 1));
  if (pageStart(from) !== pageStart(cursor)) drawPage();
  else elementAt(from).classList.remove("current");
  elementAt(cursor).classList.add("current");
  if (focus) elementAt(cursor).focus({ preventScroll: true });
  elementAt(cursor).scrollIntoView({ block: "nearest" });
  say("");
}

function drawPage() {
  const start = pageStart(cursor);
  const page = shown.slice(start, start + PAGE_SIZE);
  byId("rows").replaceChildren(...page.map(drawRow));
  elementAt(cursor)?.classList.add("current");
  document.querySelector("main").scrollTop = 0;
  byId("empty").hidden = page.length > 0;
  byId("range").textContent = `${count(start + Math.min(1, page.length))}–${count(start + page.length)} of ${count(shown.length)}`;
  byId("previous").disabled = start === 0;
  byId("next").disabled = start + PAGE_SIZE >= shown.length;
}

function drawRow(row) {
  const item = byId("row").content.firstElementChild.cloneNode(true);
  const fill = (selector, ...children) => item.querySelector(selector).append(...children);
  const warnings = row.present ? [...row.warnings, `Its present definition: ${row.present}`] : row.warnings;
  const sources = new Set(row.evidence.map(([, label]) => label).filter(Boolean));
  fill("h2", row.label);
  fill(".id", row.id);
  fill(".parents", row.parents.length ? `is a ${row.parents.join("; ")}` : "no parent");
  fill(".confidence span", row.confidence.toFixed(2));
  item.querySelector("meter").value = row.confidence;
  fill(".warnings", ...warnings.map((warning) => element("li", warning)));
  fill(".brief", sources.size ? `From ${[...sources].join("; ")}` : "");
  for (const [role, label, id, text] of row.evidence) {
    fill(".evidence", element("li", `${role} `, element("b", label), id ? ` (${id}): ` : ": ", text));
  }
  row.alternatives.forEach((text, index) => {
    const button = element("button", `${index + 1}. ${text}`);
    button.dataset.alternative = index + 1;
    fill(".alternatives", element("li", button));
  });
  drawWork(item, row);
  return item;
}

function drawWork(item, row) {
  const pieces = textOf(row).split(GAP).flatMap((piece, index) => (index ? [element("mark", GAP), piece] : [piece]));
  item.querySelector(".text").replaceChildren(...pieces);
  for (const [selector, value] of [["textarea", textOf(row)], [".references", row.work.references ?? ""]]) {
    const field = item.querySelector(selector);
    if (field.value !== value) field.value = value; // setting it would move the caret
  }
  for (const button of item.querySelectorAll("[data-decision]")) {
    const pressed = row.work.decision === button.dataset.decision;
    button.setAttribute("aria-pressed", pressed);
    item.classList.toggle(button.dataset.decision, pressed);
  }
}

function drawCoverage() {
  const tally = { accepted: 0, rejected: 0, added: 0, gaps: 0 };
  for (const row of rows) {
    if (row.work.decision) tally[row.work.decision]++;
    if (row.work.decision === "accepted" && !row.present) tally.added++;
    if (row.text.includes(GAP)) tally.gaps++;
  }
  const covered = Math.min(about.classes, about.defined + tally.added);
  const share = (number) => `${about.classes ? Math.floor((100 * number) / about.classes) : 0}%`;
  byId("coverage").textContent =
    `${count(about.defined)} of ${count(about.classes)} classes are defined (${share(about.defined)}; ` +
    `${share(covered)} with those accepted). ${count(rows.length)} suggestions: ` +
    `${count(rows.length - tally.gaps)} complete, ${count(tally.gaps)} with gaps. ${count(tally.accepted)} accepted, ` +
    `${count(tally.rejected)} rejected, ${count(rows.length - tally.accepted - tally.rejected)} undecided.`;
  [about.defined, covered - about.defined, about.classes - covered].forEach((part, index) => {
    byId("bar").children[index].style.flexGrow = part;
  });
  byId("download").textContent = `Download ${count(tally.accepted)} accepted`;
}

function refresh(row) {
  const item = elementAt(shown.indexOf(row));
  if (item) drawWork(item, row);
  drawCoverage();
}

// Events

const ROW_KEYS = {
  j: () => moveTo(cursor + 1),
  ArrowDown: () => moveTo(cursor + 1),
  k: () => moveTo(cursor - 1),
  ArrowUp: () => moveTo(cursor - 1),
  PageDown: () => moveTo(pageStart(cursor) + PAGE_SIZE),
  PageUp: () => moveTo(pageStart(cursor) - PAGE_SIZE),
  Home: () => moveTo(0),
  End: () => moveTo(shown.length),
  a: () => decide("accepted"),
  r: () => decide("rejected"),
  u: () => decide(undefined),
  e: edit,
  Enter: edit,
  s: () => elementAt(cursor).querySelector(".references").focus(),
  ...Object.fromEntries([..."0123456789"].map((digit) => [digit, () => choose(Number(digit))])),
};
const PAGE_KEYS = { "/": () => byId("search").select(), d: download, z: undo };

function actionFor({ key, shiftKey, target }) {
  if (target.matches("input, textarea, select")) {
    if (key === "Enter" && target.closest("#rows")) return shiftKey ? null : () => decide("accepted");
    return key === "Escape" || key === "Enter" ? () => (target.blur(), moveTo(cursor)) : null;
  }
  if (key === "Enter" && target.matches("button")) return null;
  const name = key.length === 1 ? key.toLowerCase() : key;
  return PAGE_KEYS[name] ?? (shown.length ? ROW_KEYS[name] : null);
}

document.addEventListener("keydown", (event) => {
  const action = !(event.ctrlKey || event.metaKey || event.altKey || event.isComposing) && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});

byId("rows").addEventListener("click", ({ target }) => {
  const item = target.closest("#rows > li");
  if (!item) return;
  const index = pageStart(cursor) + [...byId("rows").children].indexOf(item);
  if (index !== cursor) moveTo(index);
  const { decision, alternative } = target.dataset;
  if (decision) decide(shown[cursor].work.decision === decision ? undefined : decision);
  else if (alternative) choose(Number(alternative));
  else if (target.closest(".text")) edit();
});

byId("rows").addEventListener("input", ({ target }) => {
  const field = target.matches("textarea") ? "text" : "references";
  change(shown[cursor], { [field]: target.value }, field);
});

addEventListener("storage", ({ key }) => {
  const row = rows.find((other) => keyOf(other) === key);
  if (!row) return;
  restore(row);
  row.searched = undefined;
  refresh(row);
});

addEventListener("beforeunload", (event) => {
  if (!byId("unsaved").hidden && undoable.length) event.preventDefault();
});

for (const id of ["search", "status", "kind", "least"]) byId(id).addEventListener("input", applyFilter);
byId("previous").addEventListener("click", ROW_KEYS.PageUp);
byId("next").addEventListener("click", ROW_KEYS.PageDown);
byId("download").addEventListener("click", download);

document.title = byId("title").textContent = `Review definitions: ${about.file}`;
for (const row of rows) row.work = {};

function start() {
  rows.forEach(restore);
  drawCoverage();
  applyFilter();
  moveTo(Math.max(0, shown.findIndex((row) => !row.work.decision)));
}

// Now and then, Chromium gives a file that reads localStorage while it loads an empty one, which saves nothing.
// That does not happen once the browser has answered another request about storage.
Promise.resolve(navigator.storage?.persisted?.()).then(start, start);
