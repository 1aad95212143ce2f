import type { WrittenCriterion } from "./written-criterion.js";

/**
 * Reads the criteria that a Markdown text states as such: an OpenSpec scenario, an item of a list that is called
 * acceptance criteria (Kiro, spec-kit, tickets), or an item that opens with a requirement's id, such as FR-001.
 */

interface Block {
  kind: "heading" | "item" | "paragraph";
  /** Of a heading. */
  level: number;
  /** Without the heading's or the list's mark. */
  text: string;
  /** Of an item in a numbered list. */
  number?: string;
  line: number;
  lastLine: number;
}

const HEADING = /^(#{1,6})\s+(.*)/;
const ITEM = /^(\s*)(?:[-*+]\s+|(\d+)(?:[.)]\s+|、))(?:\[[ xX]\]\s+)?(.*)/;
const FENCE = /^\s*(?:```|~~~)/;
const NAME_OF_LIST =
  /^(?:[\d.]+ ?|\S、)?(?:acceptance (?:criteria|scenarios)|done when|definition of done|[验驗]收(?:标准|標準|条件|场景|准则))\s*(?:[(（].*)?[:：]?$/i;
const SCENARIO = /^(?:scenario|场景)\s*[:：]/i;
const NAMED_REQUIREMENT = /^(?:requirement|需求)\s*[:：]/i;
const NUMBERED_REQUIREMENT = /^(?:(user story|用户故事)|requirement|需求)\s*(\d+)/i;
const NOT_TO_BUILD = /^(?:(?:REMOVED|RENAMED) Requirements|out of scope|non-goals|不在范围内|非目标)/i;
const OWN_ID = /^\[?((?:N?FR|AC|REQ)(?:-[A-Z]+)*-?\d+(?:[.-]\d+)*[a-z]?)\b\]?\s*[:：.)–—-]?\s*/;

const plainWords = (text: string) => text.replaceAll("**", "").replace(/\s+/g, " ").trim();

/** An item takes in its further lines and the lists inside it. Comments are left out. */
function blocksOf(lines: string[]): Block[] {
  const blocks: Block[] = [];
  const visible = lines.join("\n").replace(/^\s*<!--[\s\S]*?-->/gm, (comment) => comment.replace(/[^\n]/g, ""));
  let [isFenced, itemIndent] = [false, 0];
  for (const [at, raw] of visible.split("\n").entries()) {
    if (FENCE.test(raw)) isFenced = !isFenced;
    if (!/[\p{L}\p{N}]/u.test(raw) || FENCE.test(raw)) continue;
    const [line, last] = [at + 1, blocks.at(-1)];
    const heading = isFenced ? null : HEADING.exec(raw);
    const item = isFenced ? null : ITEM.exec(raw);
    const indent = raw.length - raw.trimStart().length;
    const text = plainWords(heading?.[2] ?? item?.[3] ?? raw);
    const isRunOn = !item && !heading && last?.lastLine === at && !NAME_OF_LIST.test(text);
    if (last?.kind === "item" && (indent > itemIndent || isFenced || isRunOn)) {
      Object.assign(last, { text: `${last.text} ${text}`, lastLine: line });
      continue;
    }
    if (item) itemIndent = indent;
    const kind = heading ? "heading" : item ? "item" : "paragraph";
    blocks.push({ kind, level: heading?.[1]?.length ?? 0, text, number: item?.[2], line, lastLine: line });
  }
  return blocks;
}

/** The blocks between this one and the next heading of its level or a higher one. */
function blocksUnder(heading: Block, blocks: Block[]): Block[] {
  const after = blocks.slice(blocks.indexOf(heading) + 1);
  const end = after.findIndex(({ kind, level }) => kind === "heading" && level <= heading.level);
  return end < 0 ? after : after.slice(0, end);
}

/** A scenario, or an OpenSpec requirement that has none, is one criterion with all that stands under it. */
function bodyOfCriterion(heading: Block, blocks: Block[]): Block[] | undefined {
  if (!SCENARIO.test(heading.text) && !NAMED_REQUIREMENT.test(heading.text)) return undefined;
  const body = blocksUnder(heading, blocks);
  return body.some(({ text }) => SCENARIO.test(text) || NAME_OF_LIST.test(text)) ? undefined : body;
}

/** Kiro's tasks call the second criterion of Requirement 1 "1.2", and spec-kit's call User Story 1 "US1". */
function idByNumber(requirement: string, number: string): string | undefined {
  const [, story, ofRequirement] = NUMBERED_REQUIREMENT.exec(requirement) ?? [];
  return ofRequirement && `${story ? "US" : ""}${ofRequirement}.${number}`;
}

export function criteriaInMarkdown(lines: string[]): WrittenCriterion[] {
  const blocks = blocksOf(lines);
  const criteria: WrittenCriterion[] = [];
  const consumed = new Set<Block>();
  let headings: Block[] = [];
  /** A paragraph has named the list below it as criteria. */
  let isLabelled = false;
  for (const [at, block] of blocks.entries()) {
    if (consumed.has(block)) continue;
    if (block.kind === "heading") headings = [...headings.filter(({ level }) => level < block.level), block];
    const followsLabel = isLabelled && block.kind === "paragraph" && blocks[at - 1]?.kind === "paragraph";
    if (block.kind !== "item" && !followsLabel)
      isLabelled = block.kind === "paragraph" && NAME_OF_LIST.test(block.text);
    if (headings.some(({ text }) => NOT_TO_BUILD.test(text))) continue;

    const body = block.kind === "heading" ? bodyOfCriterion(block, blocks) : undefined;
    const [idWithMark = "", ownId] = (block.kind === "item" && OWN_ID.exec(block.text)) || [];
    const isListed = block.kind === "item" && (isLabelled || headings.some(({ text }) => NAME_OF_LIST.test(text)));
    if (!body && !ownId && !isListed) continue;
    for (const part of body ?? []) consumed.add(part);

    const above = headings.findLast(({ text }) => !NAME_OF_LIST.test(text) && !SCENARIO.test(text));
    const [requirement, requirementLine] = [above?.text ?? "", above?.line ?? 1];
    const place = criteria.filter((one) => one.requirementLine === requirementLine).length + 1;
    const title = body ? `${block.text.replace(/^[^:：]*[:：]\s*/, "")}:` : block.text.slice(idWithMark.length);
    criteria.push({
      id: ownId ?? idByNumber(requirement, block.number ?? String(place)),
      text: [title, ...(body ?? []).map(({ text }) => text)].join(" "),
      requirement,
      requirementLine,
      line: block.line,
      lastLine: (body?.at(-1) ?? block).lastLine,
    });
  }
  return criteria;
}
