import { blockerOf } from "../protocol/criteria.js";
import { isOpen } from "../protocol/finding.js";
import type { ReportedCriterion } from "../result.js";
import type { ReviewRecord } from "../store/record.js";
import { plainLine } from "../system/plain.js";
import type { Language } from "../terms.js";

/** The matrix of criteria, as every output shows it. */

const MOST_PLACES = 3;

const ENGLISH = {
  heading: "Criteria",
  columns: ["Id", "Status", "Criterion", "Code", "Tests"],
  status: {
    met: "met",
    untested: "untested",
    missing: "missing",
    contradicted: "contradicted",
    deferred: "deferred",
    unchecked: "not judged",
  },
  count: ({ met, total, deferred }: CriteriaCount) =>
    `${met} of ${total} met${deferred ? `, ${deferred} deferred` : ""}`,
};

export const CRITERIA_WORDS: Record<Language, typeof ENGLISH> = {
  en: ENGLISH,
  zh: {
    heading: "验收标准",
    columns: ["编号", "状态", "标准", "代码", "测试"],
    status: {
      met: "已满足",
      untested: "缺少测试",
      missing: "未实现",
      contradicted: "与实现不符",
      deferred: "已延期",
      unchecked: "未评判",
    },
    count: ({ met, total, deferred }) => `${total} 条中 ${met} 条已满足${deferred ? `，${deferred} 条已延期` : ""}`,
  },
};

export interface CriteriaCount {
  met: number;
  deferred: number;
  total: number;
}

/** A waived criterion is deferred, and one with an open blocker is never shown as met. */
export function reportedCriteria({ criteria = [], findings }: ReviewRecord): ReportedCriterion[] {
  return criteria.map((criterion) => {
    const { id, text, code, tests } = criterion;
    const blocker = blockerOf(criterion, findings);
    if (!blocker || !(blocker.waiver || isOpen(blocker))) return { id, text, status: criterion.status, code, tests };
    const status = blocker.waiver ? "deferred" : criterion.status === "met" ? "unchecked" : criterion.status;
    return { id, text, status, code, tests, finding: blocker.id };
  });
}

export function countOf(criteria: ReportedCriterion[]): CriteriaCount {
  const having = (wanted: ReportedCriterion["status"]) => criteria.filter(({ status }) => status === wanted).length;
  return { met: having("met"), deferred: having("deferred"), total: criteria.length };
}

export interface Matrix {
  /** Such as "7 of 8 met". */
  count: string;
  heading: string;
  columns: string[];
  /** Those that are not met come first. The cells are plain text, for each output to escape. */
  rows: { status: ReportedCriterion["status"]; cells: [string, string, string, string, string] }[];
}

/** Undefined for a review that has no criteria. */
export function matrixOf(criteria: ReportedCriterion[] | undefined, language: Language): Matrix | undefined {
  if (!criteria?.length) return undefined;
  const { heading, columns, count, status: names } = CRITERIA_WORDS[language];
  const places = (cited: ReportedCriterion["code"]) =>
    cited
      .slice(0, MOST_PLACES + 1)
      .map(({ file, line }, at) => (at < MOST_PLACES ? `${file}:${line}` : "…"))
      .join(", ");
  const rows = criteria
    .toSorted((a, b) => Number(a.status === "met") - Number(b.status === "met"))
    .map(({ id, status, finding, text, code, tests }): Matrix["rows"][number] => ({
      status,
      cells: [id, `${names[status]}${finding ? ` (${finding})` : ""}`, text, places(code), places(tests)],
    }));
  return { count: count(countOf(criteria)), heading, columns, rows };
}

/** For a terminal. Every line starts with a mark of our own, so that the specification's text never opens one. */
export function matrixLines({ rows, columns }: Matrix, labelled: (label: string, value: string) => string): string[][] {
  return rows.map(({ status, cells: [id, name, text, ...places] }) => {
    const mark = status === "met" ? "+" : status === "deferred" ? "~" : "-";
    const cited = places.flatMap((place, at) => (place ? labelled(columns[at + 3] ?? "", plainLine(place, 300)) : []));
    return [
      `  ${mark} ${plainLine(id, 60)} [${name}] ${plainLine(text, 200)}`,
      ...cited.map((line) => `      ${line}`),
    ];
  });
}
