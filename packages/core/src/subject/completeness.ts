import type { Mode } from "../terms.js";

/** The words of a request for a review, and of a question about one. Text made of these alone is no subject. */
const REQUEST_WORDS = new Set(
  `a about an and architecture are can checklist code consensus could delphi design do does explain for format gate
  guidelines help how i is it just me mode my need now of on peer please pr process push quick quickly requirement
  requirements review reviews round rounds run s should skip start steps tell template the this to use walkthrough what
  when why with work works would xp you document`.split(/\s+/),
);
const REQUEST_WORDS_ZH =
  /多专家|评审|审查|走查|代码|这个|这份|需求|设计|架构|文档|执行|启动|开始|进行|帮我|一下|什么|怎么|如何|怎样|使用|工作|流程|步骤|跳过|不用|[请是的吗呢样用]/g;

const QUESTION = /^(how|what|why|when|which|who|can|could|does|do|is|are|should)\b|[?？]$|什么|怎么|如何/i;

const STRUCTURE = [
  /^ {0,3}(#{1,6}[ \t]*[^\s#]|={1,6} \S|h[1-6]\. |\*{1,4} [A-Z].{0,60}\n\n|\\(sub)*section)/m, // Markdown, AsciiDoc, wiki, Org, LaTeX
  /\S[ \t]*\n(={3,}|-{3,}|~{3,}|\^{3,}|\*{3,})[ \t]*$/m, // underlined, as in reStructuredText; the end of frontmatter
  /<h[1-6][\s>]|^\*\*[^*\n]{1,80}\*\*[:：]?[ \t]*$/im,
  /^(\d+(\.\d+)*[.、)]?[ \t]+\S|\d+、|[一二三四五六七八九十]+、|第.{1,3}[章节]|【).{0,60}\n/m,
  /^(```|~~~|\+\+\+|diff --git |@@ -\d)/m,
  /\b(AC|REQ)-|\b(requirements?|functions?|class(es)?|interfaces?|acceptance criteria|user stor(y|ies))\b/i,
  /需求|接口|函数|验收标准|用户故事/,
];

const HEADING = /^(#{1,6}\s|={1,6}\s|[-=~^*]{3,}$|```)/;
const LABEL = /^([-*+>]\s+(\[[ x]\]\s+)?|\d+[.)、]\s*)?([^:：]{1,40}[:：]\s*)?/i;
const PLACEHOLDER_WORD =
  /^[-*+>\s[(<（【_]*(TODO|TBD|TBC|FIXME|XXX+|lorem ipsum|placeholder|待定|待补充|待填写|待完善|占位)/i;
const BLANK_TO_FILL = /^(\[[^\]"]*\]|<[^<>="/]*>|\{\{.*\}\}|【.*】|\.{3,}|…+|\?{2,}|_{3,})$/;

function asksOnly(text: string): boolean {
  if (text.length > 300) return false;
  const words = text.replace(REQUEST_WORDS_ZH, " ").match(/[\p{L}\p{N}]+/gu) ?? [];
  if (words.every((word) => REQUEST_WORDS.has(word.toLowerCase()))) return true;
  return !text.includes("\n") && QUESTION.test(text) && /delphi|xp-gate|德尔菲/i.test(text);
}

function isPlaceholder(line: string): boolean {
  const value = line.replace(LABEL, "");
  return PLACEHOLDER_WORD.test(line) || PLACEHOLDER_WORD.test(value) || BLANK_TO_FILL.test(value);
}

function isMostlyPlaceholders(text: string): boolean {
  const lines = text.split("\n").flatMap((line) => line.trim() || []);
  const body = lines.filter((line) => !HEADING.test(line));
  if (body.length === 0) return lines.length > 1;
  const written = body.filter((line) => !isPlaceholder(line));
  const blanks = body.length - written.length;
  // A blank stands for about a sentence, so one long paragraph outweighs a few of them.
  return blanks >= written.length && blanks * 60 > written.join("").length;
}

/** Step 0: is there something to review? */
export function completenessOf(whole: string, mode: Mode): "complete" | "partial" | "none" {
  const text = whole.trim().slice(0, 200_000);
  if (asksOnly(text)) return "none";
  if (isMostlyPlaceholders(text)) return "partial";
  if (mode === "requirements") return "complete";
  const isLongEnough = text.replace(/\s/g, "").length >= 50;
  return isLongEnough && STRUCTURE.some((sign) => sign.test(text)) ? "complete" : "partial";
}
