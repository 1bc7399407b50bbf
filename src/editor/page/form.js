// Fields, and bringing a form up to date without disturbing the one that is being typed in.

const HANDLERS = ["onclick", "onchange", "onkeydown", "onfocus", "onpointerdown"];
/** The field that holds something typed and not yet entered. */
let typedIn = null;

/** Makes the children of `parent` like `wanted`. Nodes that can stay do, and so keep the focus. */
function patch(parent, wanted) {
  wanted = wanted.filter(Boolean);
  const ids = new Set(wanted.map((node) => node.id));
  for (const old of [...parent.childNodes]) if (old.id && !ids.has(old.id)) old.remove();
  wanted.forEach((node, at) => {
    const old = parent.childNodes[at];
    if (old?.nodeName === node.nodeName && old.id === node.id) return patchNode(old, node);
    if (old && !old.id) old.replaceWith(node);
    else parent.insertBefore(node, old ?? null);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function patchNode(old, node) {
  if (!node.attributes) return void (old.data === node.data || (old.data = node.data));
  // These are for the user or for drawing to set.
  if (node.matches("canvas")) return;
  for (const name of old.getAttributeNames())
    if (name !== "open" && !node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const name of HANDLERS) old[name] = node[name];
  const { value, checked } = node;
  patch(old, [...node.childNodes]);
  if (node.matches("[type=checkbox]")) old.checked = checked;
  else if (node.matches("input, select") && old !== typedIn && old.value !== value) old.value = value;
}

const block = (properties, ...children) => element("div", properties, ...children.filter(Boolean));
const line = (...children) => block({ className: "line" }, ...children);
const group = (id, title, ...children) =>
  element("fieldset", { id }, element("legend", {}, title), ...children.filter(Boolean));
const note = (text) => element("small", {}, text);
const button = (id, text, onclick, more) => element("button", { id, onclick, ...more }, text);
const labelled = (text, control) => element("label", {}, text, control);

/** `set` gets the number, or null for an empty field if that has a placeholder. */
function numberField(id, value, set, more = {}) {
  const onchange = ({ target }) => {
    refreshForms();
    if (target.value === "" ? more.placeholder : target.reportValidity())
      set(target.value === "" ? null : target.valueAsNumber);
  };
  return element("input", { id, type: "number", value: value ?? "", onchange, ...more });
}

function textField(id, value, set, more) {
  const onchange = ({ target }) => (refreshForms(), set(target.value.trim()));
  return element("input", { id, type: "text", value, onchange, spellcheck: false, autocomplete: "off", ...more });
}

function checkbox(id, text, checked, set) {
  const onchange = ({ target }) => (refreshForms(), set(target.checked));
  return element("label", {}, element("input", { id, type: "checkbox", checked, onchange }), text);
}

/** Each of `options` is a value and its text. */
function menu(id, options, value, set, more) {
  const onchange = ({ target }) => (refreshForms(), set(target.value));
  const node = element(
    "select",
    { id, onchange, ...more },
    ...options.map(([value, text]) => element("option", { value }, text)),
  );
  return Object.assign(node, { value });
}

/** A field for each of `numbers`. `set` gets them all, and `more` gives further properties of each. */
function numberFields(id, names, numbers, set, more = () => ({})) {
  const field = (name, at) =>
    labelled(
      name,
      numberField(`${id}-${at}`, numbers[at], (number) => set(numbers.with(at, number)), more(at)),
    );
  return line(...names.map(field));
}

/** A box round the fields of one thing, which `activate` makes the one that keys and clicks go to. */
function card(id, { colourName, isActive, activate }, ...children) {
  const node = block({ id, className: isActive ? "card active" : "card", onpointerdown: activate }, ...children);
  for (const control of node.querySelectorAll("input, select, button")) control.onfocus = activate;
  node.style.setProperty("--swatch", `var(--${colourName})`);
  return node;
}

/** a to z, then aa and so on. Names that differ in a number would make an animation. */
const letters = (number) =>
  (number >= 26 ? letters(Math.floor(number / 26) - 1) : "") + String.fromCharCode(97 + (number % 26));

/** `wanted`, or that with a letter after it if it is among `taken`. */
function freeName(wanted, taken) {
  for (let count = 0; ; count++) {
    const name = count ? `${wanted}_${letters(count)}` : wanted;
    if (!taken.includes(name)) return name;
  }
}

function watchFields() {
  addEventListener("input", ({ target }) => (typedIn = target.matches(TYPED_IN) ? target : null), true);
  for (const event of ["change", "focusout"]) addEventListener(event, () => (typedIn = null), true);
}
