// The menu that says what an edit applies to, and what that reaches.

const MAX_REACHED_LISTED = 500;
/** The keys of the items that the user has ticked in the list. */
const ticked = new Set();

const choice = (value, text, target) => ({ value, text, target });
const namesChoice = (value, text, names) => choice(value, text, { names: [...new Set(names)] });
const ruleChoice = (rule) => choice(ruleId(rule), `Rule: ${ruleText(rule)}`, ruleTarget(rule));

/** With its extension, the name of a still is not also that of a folder or an animation. */
const nameInRules = (item) => (!isAnimation(item) && item.art.sprites.length === 1 ? item.art.name : item.name);

function folderChoices({ name }) {
  const folders = [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index + 1)).reverse();
  return [
    ...folders.map((folder) => namesChoice(folder, `The folder ${folder}`, [folder])),
    namesChoice("/", "Everything", ["/"]),
  ];
}

/** The choices of several items, which `nameOf` names. */
function selectionChoices(nameOf) {
  const picked = ticked.size ? items.filter((item) => ticked.has(keyOf(item))) : [];
  const isNarrowed = state.matches.length > 1 && state.matches.length < items.length;
  return [
    picked.length && namesChoice("ticked", `The ${picked.length} ticked`, picked.map(nameOf)),
    isNarrowed && namesChoice("listed", `The ${state.matches.length} in the list`, state.matches.map(nameOf)),
  ];
}

const escaped = (name) => name.replace(/[*?[{]/g, "[$&]");

/** The animation of this name in each sheet of the folder. */
function namesakesChoice({ name }) {
  const pattern = name.split("/").map(escaped).with(-2, "*").join("/");
  return choice("namesakes", `Every ${pattern}`, { pattern });
}

function choicesFor(item) {
  const art = artOf(item);
  const isFromSheet = art.sprites.length > 1 && framesOf(item).every((frame) => frame.art === art);
  const animationChoice = ({ name }) => namesChoice(`animation ${name}`, `The animation ${name}`, [name]);
  return [
    namesChoice("self", isAnimation(item) ? "This animation" : "This sprite", [nameInRules(item)]),
    ...[...(item.animations ?? [])].map(animationChoice),
    isFromSheet && namesChoice("file", `All of ${lastPart(art.name)}`, [art.name]),
    isFromSheet && isAnimation(item) && item.name.includes("/") && namesakesChoice(item),
    ...folderChoices(art),
    ...selectionChoices(nameInRules),
    ...item.rules.toReversed().map(ruleChoice),
  ];
}

class Scope {
  /** The value that the user chose. It holds for as long as it is on offer. */
  chosen = null;
  /** The names of what the target reaches, or the `failure` to find that out. */
  reach = null;
  #asked = "";

  /** `choices` gives what is on offer, and `usual` the value to take if the user has chosen none. */
  constructor(id, choices, usual) {
    Object.assign(this, { id, choices: () => choices().filter(Boolean), usual });
  }

  get current() {
    const [all, usual] = [this.choices(), this.usual()];
    return all.find(({ value }) => value === this.chosen) ?? all.find(({ value }) => value === usual) ?? all[0];
  }

  get target() {
    return this.current.target;
  }

  choose(value) {
    this.chosen = value;
    refreshForms();
  }

  async #askForReach(target) {
    const question = JSON.stringify([served.version, target]);
    if (question === this.#asked) return;
    // What another target reaches says nothing of this one.
    if (!this.#asked.endsWith(`${JSON.stringify(target)}]`)) this.reach = null;
    this.#asked = question;
    const reach = await ask("reach", resolved(target)).catch(({ message }) => ({ failure: message }));
    if (question !== this.#asked) return;
    this.reach = reach;
    refreshForms();
  }

  /** The menu, and below it the `kinds` of things that it reaches, such as "sprite". */
  elements(...kinds) {
    const { value, target } = this.current;
    this.#askForReach(target);
    const options = this.choices().map(({ value, text }) => [value, text]);
    const lists = kinds.map((kind) => [kind, this.reach?.[`${kind}s`] ?? []]).filter(([, names]) => names.length);
    const counts = lists.map(([kind, names]) => counted(names.length, kind)).join(" and ");
    const names = lists.flatMap(([, names]) => names);
    const listed = [...names.slice(0, MAX_REACHED_LISTED), ...(names.length > MAX_REACHED_LISTED ? ["…"] : [])];
    const summary = element("summary", {}, this.reach?.failure ?? `Reaches ${counts || "…"}`);
    return [
      labelled(
        this.id === "timing-scope" ? "Timing of" : "Apply to",
        menu(this.id, options, value, (value) => this.choose(value)),
      ),
      element("details", { id: `${this.id}-reach` }, summary, block({}, listed.join("\n"))),
    ];
  }

  /** Says which rule gives a value, with a button that makes edits go there. */
  source(id, rule) {
    const more = { className: "plain", title: `Apply edits to ${rule?.label}` };
    return rule && button(id, `from ${ruleText(rule)}`, () => this.choose(ruleId(rule)), more);
  }
}
