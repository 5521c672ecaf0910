// The reference as the editor needs it: what each kind of value has, and what each call takes.
// scripts/craze/reference.lua gives the topics, in which an empty list may be an empty object.

/**
 * @typedef {object} Topic
 * @property {string} name
 * @property {string[]} [text]
 * @property {[name: string, type: string, remark: string][]} [rows]
 * @property {string} [returns]
 * @property {string} [options]
 * @property {string[]} [parents]
 * @property {Topic[]} [methods]
 * @typedef {{ functions: Topic[], classes: Record<string, Topic> }} Glossary
 *
 * @typedef {object} Member A function, a method, a field or an option.
 * @property {string} name
 * @property {string} detail Its parameters, or its type.
 * @property {string} doc
 * @property {string} type Of its value, or of what it returns.
 * @property {string[]} [takes] The types of its parameters.
 * @property {boolean} [isMethod]
 */

/**
 * @template T
 * @param {T[] | undefined} list
 * @returns {T[]}
 */
const listed = (list) => Object.values(list ?? {});

/** @param {string} text */
const plain = (text) => text.replace(/craze\.(?=[A-Z])/g, "");

/**
 * @param {Topic} topic
 * @returns {Member}
 */
const callable = ({ name, text, rows, returns = "" }) => ({
  name,
  detail: `(${listed(rows)
    .map(([parameter]) => parameter)
    .join(", ")})`,
  doc: plain(listed(text).join(" ")),
  type: returns,
  takes: listed(rows).map(([, type]) => type),
});

/**
 * The classes that a type names, with their parents.
 * @param {Glossary} glossary
 * @param {string} type
 * @returns {Topic[]}
 */
export const classesIn = (glossary, type) =>
  [...type.matchAll(/craze\.([A-Z]\w*)(?![\w[])/g)].flatMap(([, name]) => {
    const topic = glossary.classes[name];
    const parents = listed(topic?.parents).map((parent) => `craze.${parent}`);
    return topic ? [topic, ...classesIn(glossary, parents.join("|"))] : [];
  });

/**
 * A namespace's type is its prefix, such as "craze.crack.".
 * @param {Glossary} glossary
 * @param {string} prefix
 * @returns {Member[]}
 */
const inNamespace = (glossary, prefix) =>
  glossary.functions.flatMap((topic) => {
    if (!`craze.${topic.name}`.startsWith(prefix)) return [];
    const [name, inner] = `craze.${topic.name}`.slice(prefix.length).split(".");
    if (inner) return { name, detail: "", doc: "", type: `${prefix}${name}.` };
    return { ...callable(topic), name, ...(!topic.rows && { detail: "", takes: undefined }) };
  });

/** @param {Topic} topic */
export const isOptions = ({ name }) => /Options$|Look$|^Seeded$/.test(name);

/**
 * @param {Topic[]} classes
 * @returns {Member[]}
 */
export const membersIn = (classes) =>
  classes.flatMap(({ rows, methods }) => [
    ...listed(rows).map(([name, type, remark]) => ({
      name: name.replace("?", ""),
      detail: `: ${plain(type)}`,
      doc: plain(remark),
      type,
    })),
    ...listed(methods).map((method) => ({ ...callable(method), isMethod: true })),
  ]);

/**
 * A value of an unknown type may have any member.
 * @param {Glossary} glossary
 * @param {string} type
 */
export function membersOf(glossary, type) {
  if (type.endsWith(".")) return inNamespace(glossary, type);
  const known = classesIn(glossary, type);
  return membersIn(
    known.length ? known : Object.values(glossary.classes).filter((one) => !isOptions(one)),
  );
}

/**
 * The strings that a type lists, itself or through an alias.
 * @param {Glossary} glossary
 * @param {string} type
 */
export function choicesOf(glossary, type) {
  const aliases = classesIn(glossary, type).map(({ text }) =>
    listed(text)
      .at(-1)
      ?.match(/^`.*?`/),
  );
  return [...[type, ...aliases].join(" ").matchAll(/"([^"]+)"/g)].map(([, choice]) => choice);
}
