import Turndown from "turndown";
import { Unreadable } from "./conversion.js";

/** As much of turndown's DOM as is used here. */
interface Element {
  nodeName: string;
  parentNode: Element | null;
  getAttribute(name: string): string | null;
  matches(selector: string): boolean;
  querySelector(selector: string): Element | null | undefined;
}

/** The styles that change what a text says: a rule that is struck out, and the 6 in 10⁶. */
const STYLES = [
  { tags: "del, s, strike", declaration: /text-decoration[\w-]*\s*:[^;]*line-through/i, marks: ["~~", "~~"] },
  { tags: "sup", declaration: /vertical-align\s*:\s*super/i, marks: ["^(", ")"] },
  { tags: "sub", declaration: /vertical-align\s*:\s*sub/i, marks: ["_(", ")"] },
];

/** Forms' own, Notion's and Confluence's. */
const CHECK_BOX = "input[type=checkbox], input[type=radio], .checkbox-on, .checkbox-off";
const TASK = ".inline-task-list > li";
const TICKED = "[checked], .checkbox-on, .checked";

/** A tag, classes and ids. What depends on a state, as `:hover` does, is not judged, and a broken selector would throw. */
const PLAIN_STEP = /^(?=.)(?:[a-z][a-z\d]*)?(?:[.#][\p{L}_][\p{L}\d_-]*)*$/iu;

/** The selectors of the page's own style sheets that make this declaration. Google Docs has no other way to say it. */
function selectorsFor(html: string, declaration: RegExp): string[] {
  const sheets = [...html.matchAll(/<style\b[^<>]*>(.*?)<\/style/gis)].map(([, sheet]) => sheet).join("");
  return sheets
    .replace(/\/\*.*?\*\/|<!--|-->/gs, "")
    .split("}")
    .map((rule) => rule.split("{").reverse())
    .flatMap(([body = "", selectors = ""]) => (declaration.test(body) ? selectors.replace(/^.*;/s, "").split(",") : []))
    .filter((selector) =>
      selector
        .trim()
        .split(/[\s>]+/)
        .every((step) => PLAIN_STEP.test(step)),
    );
}

/** A table of data has a row on each line. One that only lays the page out keeps its content's own lines. */
function dataTables(): (node: Element) => boolean {
  const known = new Map<Element, boolean>();
  return function isInOne(node: Element | null): boolean {
    if (node?.nodeName !== "TABLE") return node !== null && isInOne(node.parentNode);
    const isData = known.get(node) ?? Boolean(!node.querySelector("table") && node.querySelector("tr > * + *"));
    known.set(node, isData);
    return isData;
  };
}

function cellOf(content: string, cell: Element): string {
  const spans = Object.entries({ rowspan: "rows", colspan: "columns" }).map(([attribute, unit]) => {
    const count = Number(cell.getAttribute(attribute));
    return count > 1 ? ` [spans ${count} ${unit}]` : "";
  });
  const lines = content.split("\n").flatMap((line) => line.trim() || []);
  return ` ${lines.join(" ⏎ ").replaceAll("|", "\\|")}${spans.join("")} |`;
}

const boxOf = (node: Element) => (node.matches(TICKED) ? "[x] " : "[ ] ");

/** Puts each style's marks around the content of the elements that have it. */
function styler(html: string): (content: string, node: Element) => string {
  const styles = STYLES.map((style) => ({
    ...style,
    selector: [style.tags, ...selectorsFor(html, style.declaration)].join(),
  }));
  return (content, node) =>
    styles
      .filter(
        ({ selector, declaration }) => declaration.test(node.getAttribute("style") ?? "") || node.matches(selector),
      )
      .reduce((text, { marks: [open, close] }) => text.replace(/\S(?:.*\S)?/g, (line) => open + line + close), content);
}

/** The text of an HTML page as Markdown. One that holds no text is refused. */
export function markdownOf(html: string): string {
  const turndown = new Turndown({
    headingStyle: "atx",
    bulletListMarker: "-",
    codeBlockStyle: "fenced",
    br: "",
    // Notion draws a check box as an empty element.
    blankReplacement: (_, node) =>
      node.matches(CHECK_BOX) ? boxOf(node) : "isBlock" in node && node.isBlock ? "\n\n" : "",
  });
  const rule = (
    selector: string,
    replacement: (content: string, node: Element) => string,
    when = (_: Element) => true,
  ) => turndown.addRule(selector, { filter: (node) => node.matches(selector) && when(node), replacement });
  const isInDataTable = dataTables();

  // Escapes and emphasis would stand inside a token, or between a secret and its name, and so defeat masking.
  turndown.escape = (text) => text;
  rule("b, strong, i, em, thead, tbody, tfoot", (content) => content);
  // Word keeps its settings in <xml>.
  rule("script, style, xml", () => "");
  rule("title, caption", (content) => `\n\n${content}\n\n`);
  rule("pre", (content) => `\n\n\`\`\`\n${content.trimEnd()}\n\`\`\`\n\n`);
  rule("pre code", (content) => content);
  rule("img", (_, node) => `![${node.getAttribute("alt") ?? ""}](${node.getAttribute("src") ?? ""})`);
  rule("td, th", cellOf, isInDataTable);
  rule("tr", (content) => `\n|${content}\n`, isInDataTable);
  rule(CHECK_BOX, (content, node) => boxOf(node) + content);
  rule(TASK, (content, node) => `\n- ${boxOf(node)}${content.trim().replaceAll("\n", "\n  ")}\n`);

  // Any element may have a style, so the marks go on before its own rule runs.
  const styled = styler(html);
  const ruleFor = turndown.rules.forNode.bind(turndown.rules);
  turndown.rules.forNode = (node) => {
    const own = ruleFor(node);
    return {
      ...own,
      replacement: (content, _, options) => own.replacement?.(styled(content, node), node, options) ?? "",
    };
  };

  const text = turndown
    .turndown(html)
    .replaceAll("\xa0", " ")
    .replace(/^ +$/gm, "")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
  if (/[\p{L}\p{N}]/u.test(text.replace(/!\[[^\]]*\]\([^)]*\)/g, ""))) return text;
  throw new Unreadable("holds no text. Text in an image, or that a script makes, is not read: export the text itself.");
}
