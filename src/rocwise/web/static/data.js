// Step 1: getting the data in, and correcting how they are read.

import { all, element, matches, one, optionsFor, refill, setup, texts } from "./dom.js";
import { columnNamed, data, fieldNamed, fillGroups } from "./fields.js";
import { ask, attempt, upload } from "./server.js";
import { choose, chooseFor, joinList, remember, splitList, state, toggle } from "./state.js";

const MOST_LISTED = 60;
const READING = "Reading the data";
const LAYOUT = ["sheet", "header_row", "encoding", "delimiter", "keep_user_missing", "rename"];

export async function survey() {
  const file = state.files.data;
  one("#preview").hidden = !file;
  if (!file) return;
  one("#file-name").textContent = file.name;
  try {
    Object.assign(data, await ask(`uploads/${file.upload}/columns`, {}, { options: state.options }));
    const isChanged = state.expected?.sha256 && state.expected.sha256 !== data.sha256;
    one("#plan-note").textContent = isChanged ? data.if_changed : "";
  } catch (error) {
    Object.assign(data, { columns: [], summary: "", details: {} });
    throw error;
  } finally {
    one("#file-summary").textContent = data.summary;
    const shown = setup.fields.filter(({ group, name }) => group === READING && name !== "rename" && (name !== "sheet" || data.sheets.length || state.options.sheet));
    fillGroups(one("#reading"), shown);
    listColumns();
    document.dispatchEvent(new Event("surveyed"));
  }
}

function listColumns() {
  const found = data.columns.filter((each) => matches(each.name, one("#column-search").value));
  one("#columns").hidden = !data.columns.length;
  one("#column-search").hidden = data.columns.length <= 8;
  one("#more-columns").hidden = found.length <= MOST_LISTED;
  refill(one("#columns tbody"), found.slice(0, MOST_LISTED).map(row));
}

function row(column) {
  const { name } = column;
  const position = data.columns.indexOf(column);
  const cell = (className, ...children) => element("td", { className }, children);
  const hint = (text) => text && element("div", { className: "hint" }, text);
  const onchange = (event) => attempt(() => rename(name, event.target.value.trim() || name));
  const order = state.options.order?.[name];
  const oninput = (event) => chooseFor("order", name, event.target.value);
  return element(
    "tr",
    {},
    cell("", element("input", { id: `name-${position}`, value: name, ariaLabel: texts.name, onchange }), hint(column.label)),
    cell("", typeControl(column, position)),
    cell(
      "",
      order ? [element("input", { value: order, ariaLabel: texts.order, oninput }), hint(fieldNamed("order").help)] : column.contents,
      column.problem && element("div", { className: "problem" }, column.problem),
    ),
    cell("hint", column.first_values.join(" · ")),
    cell("number", String(column.n_missing)),
  );
}

function typeControl({ name, type, kind, levels }, position) {
  const { categorical = [], numeric = [], order = {} } = state.options;
  const types = [["", type]];
  if (kind === "number") types.push(["categories", texts.categories]);
  if (kind === "number" && numeric.includes(name)) types.push(["numbers", texts.numbers]);
  if (levels.length && kind !== "number") types.push(["ordered", texts.ordered]);
  const value = name in order ? "ordered" : categorical.includes(name) ? "categories" : numeric.includes(name) ? "numbers" : "";
  const onchange = ({ target }) => {
    toggle("categorical", name, target.value === "categories");
    toggle("numeric", name, target.value === "numbers");
    chooseFor("order", name, target.value === "ordered" && joinList(levels.map(([level]) => level)));
    listColumns();
  };
  return element("select", { id: `type-${position}`, ariaLabel: texts.type, disabled: types.length < 2, value, onchange }, optionsFor(types));
}

// Apply `change` to every column name among the choices. It gives a new name, or null to drop one.
function changeNames(change) {
  const changed = (names) => names.map(change).filter(Boolean);
  for (const { name, kind, takes, names } of setup.fields) {
    const value = state.options[name];
    if (!value) continue;
    if (name === "combine") choose(name, value.map((each) => joinList(changed(splitList(each)))));
    else if (kind === "mapping" && names) choose(name, Object.fromEntries(Object.entries(value).map(([key, each]) => [change(key) ?? key, each])));
    else if (takes === "COLUMN" || names) choose(name, kind === "list" ? changed(value) : change(value));
  }
}

async function rename(current, wanted) {
  const before = structuredClone(state.options);
  const original = Object.keys(before.rename ?? {}).find((each) => before.rename[each] === current) ?? current;
  chooseFor("rename", original, wanted !== original && wanted);
  changeNames((name) => (name === current ? wanted : name));
  await survey().catch(async (error) => {
    state.options = before;
    remember();
    await survey();
    throw error;
  });
}

// New data keep the choices that still apply; with a loaded plan, all of them.
async function adopt({ options, ...file }) {
  const followsPlan = state.expected?.isWaiting;
  state.files.data = file;
  state.expected = followsPlan ? { sha256: state.expected.sha256 } : null;
  if (options) state.options = structuredClone(options);
  else if (!followsPlan) for (const name of LAYOUT) delete state.options[name];
  remember();
  await survey();
  if (followsPlan) return;
  changeNames((name) => (columnNamed(name) ? name : null));
  for (const name of state.options.picked ?? []) chooseFor("cutoff", name, null);
  choose("picked", null);
  if (!state.options.outcome) for (const name of ["positive", "negative"]) choose(name, null);
}

const take = (file) => file && attempt(async () => adopt(await upload(file, "data")));

async function loadPlan(file) {
  const { options, data: name, sha256 } = await ask("plans", { name: file.name }, file);
  const hasItsData = Boolean(state.files.data) && (!sha256 || sha256 === data.sha256);
  Object.assign(state, { options, expected: { sha256, isWaiting: !hasItsData } });
  remember();
  if (hasItsData) await survey();
  else one("#plan-note").textContent = `${texts.plan_loaded} ${name}`;
  return hasItsData;
}

export function startData(onPlanReady) {
  for (const [id, use] of [["#file", take], ["#plan-file", async (file) => (await attempt(() => loadPlan(file))) && onPlanReady()]]) {
    one(id).addEventListener("change", async ({ target }) => {
      if (target.files[0]) await use(target.files[0]);
      target.value = "";
    });
  }
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    if (state.step === "data") take(event.dataTransfer.files[0]);
  });
  let typing;
  one("#paste").addEventListener("input", ({ target, inputType }) => {
    const use = () => target.value.trim().includes("\n") && take(new File([target.value], "pasted.txt"));
    clearTimeout(typing);
    typing = setTimeout(use, inputType === "insertFromPaste" ? 0 : 600);
  });
  for (const button of all("[data-example]")) {
    const replaces = () => state.files.data?.upload ?? "";
    button.addEventListener("click", () => attempt(async () => adopt(await ask(`examples/${button.dataset.example}`, { replaces: replaces() }, {}))));
  }
  one("#reading").addEventListener("change", () => attempt(survey));
  one("#column-search").addEventListener("input", listColumns);
}
