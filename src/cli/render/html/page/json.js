// Looking into users' JSON as text. Parsing would round large integers, and fail on what is clipped.

/** @param {string} json */
function tokensOf(json) {
  return json.match(/"(?:[^"\\]|\\.)*"?|[[\]{},:]|[^\s"[\]{},:]+/g) ?? [];
}

/**
 * The items of an array, or the members of an object, each as its tokens.
 * @param {string} json
 */
function childrenOf(json) {
  /** @type {string[][]} */
  const children = [[]];
  let depth = 0;
  for (const token of tokensOf(json).slice(1)) {
    if (token === "[" || token === "{") ++depth;
    if ((token === "]" || token === "}") && --depth < 0) break;
    if (token === "," && depth === 0) children.push([]);
    else children[children.length - 1].push(token);
  }
  return children.filter((tokens) => tokens.length > 0);
}

/** @param {string} json */
function unquoted(json) {
  return json.replace(/^"(.+)"$/s, "$1");
}

/**
 * The JSON of each member of an object, by name.
 * @param {string} json
 */
export function membersOf(json) {
  return new Map(childrenOf(json).map(([name, , ...value]) => [unquoted(name), value.join("")]));
}

/**
 * A key as people say it: `p1`, or `north, 7`.
 * @param {string} key
 */
export function plainKey(key) {
  return childrenOf(key).map((tokens) => unquoted(tokens.join(""))).join(", ");
}

/**
 * The keys that someone who typed `text` may mean: a JSON array, one JSON value, or a string.
 * @param {string} text
 */
export function keysMeantBy(text) {
  const compact = tokensOf(text).join("");
  return [compact, `[${compact}]`, JSON.stringify([text])];
}

/**
 * The members of a document that are not in its key, nor copied from `source`, as "count 2, sum 9".
 * @param {Doc} doc
 * @param {Doc} [source]
 */
export function newsIn(doc, source) {
  const copied = membersOf(source?.json ?? "");
  const keyParts = childrenOf(doc.key).map((tokens) => tokens.join(""));
  const isTime = (/** @type {string} */ value) => /^"\d{4}-\d\d-\d\d[T ]\d/.test(value);
  const isKey = (/** @type {string} */ value) => value[0] === '"' && keyParts.includes(value);
  return [...membersOf(doc.json)]
    .filter(([name, value]) => copied.get(name) !== value && !isKey(value) && !isTime(value))
    .map(([name, value]) => `${name} ${unquoted(value)}`)
    .join(", ");
}
