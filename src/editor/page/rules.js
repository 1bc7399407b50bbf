// Which rule gives a value.

/** The member `name` of `object`, and never one that every object inherits. */
const memberOf = (object, name) => (object && Object.hasOwn(object, name) ? object[name] : undefined);

/** It stays the same while other rules come and go, as a rule's number does not. */
function ruleId(rule) {
  const isAlike = (other) => other?.file === rule.file && other.pattern === rule.pattern && other.entry === rule.entry;
  return JSON.stringify([
    rule.file,
    rule.pattern,
    rule.entry,
    served.rules.slice(0, rule.number).filter(isAlike).length,
  ]);
}

const ruleText = ({ pattern, entry }) => (entry ? `${entry} in ${pattern}` : pattern);

/** The rules for `item` and for `frame` of it, in rising order of precedence. */
const rulesFor = (item, frame = item) =>
  [...new Set([...frame.rules, ...item.rules])].sort((one, other) => one.number - other.number);

/** The last of `rules` that has any of `keys`. */
const giverOf = (rules, ...keys) => rules.findLast((rule) => keys.some((key) => key in rule.keys));

/** The numbers of a list such as `[0, "2..4"]`. It is null if that is malformed or absurdly long. */
function numbersIn(spans) {
  const MOST_STEPS = 100000;
  const lists = [spans].flat().map((span) => {
    const [, first, last = first] = /^\s*(\d+)\s*(?:\.\.=?\s*(\d+)\s*)?$/.exec(span) ?? [];
    const length = Math.abs(last - first) + 1;
    return length <= MOST_STEPS
      ? Array.from({ length }, (_, by) => Number(first) + by * Math.sign(last - first))
      : null;
  });
  return lists.includes(null) ? null : lists.flat();
}

/** `numbers` as a person would list them, with a range for each run of three or more. */
function spansOf(numbers) {
  const spans = [];
  for (let start = 0, end; start < numbers.length; start = end) {
    const way = numbers[start + 1] - numbers[start];
    for (end = start + 1; Math.abs(way) === 1 && numbers[end] - numbers[end - 1] === way;) end++;
    if (end - start < 3) end = start + 1;
    spans.push(end - start > 1 ? `${numbers[start]}..${numbers[end - 1]}` : numbers[start]);
  }
  return spans.length === 1 ? spans[0] : spans;
}

/** The rule that gives a box or a point on `step`, with its numbers. Those for some steps win over the rest. */
function markInRules(rules, key, name, step) {
  const said = rules
    .map((rule) => ({ rule, numbers: memberOf(rule.keys[key], name) }))
    .filter(({ numbers }) => numbers);
  const onSteps = said.flatMap(({ rule, numbers }) =>
    Array.isArray(numbers)
      ? []
      : Object.entries(numbers)
          .filter(([span]) => numbersIn(span)?.includes(step))
          .map(([, numbers]) => ({ rule, numbers })),
  );
  return onSteps.at(-1) ?? said.findLast(({ numbers }) => Array.isArray(numbers));
}

/** One number where all of `numbers` are the same, as rules allow. */
const shortest = (numbers) => (new Set(numbers).size === 1 ? numbers[0] : numbers);
const allOf = (value, length) => (Array.isArray(value) ? value : Array(length).fill(value));
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
