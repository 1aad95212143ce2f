import type { Spent } from "../../store/record.js";
import { amount, counted, grouped } from "../../system/numbers.js";

/** The tables below whose keys are the values of a JSON field. */
export type TermKind =
  "mode" | "level" | "trend" | "role" | "stance" | "severity" | "status" | "leftOut" | "work" | "decision";

/** Every word of a report that is not the review's own. Markers, verdicts and JSON keys are the same in any language. */
export const ENGLISH = {
  tag: "en",
  labelled: (label: string, value: string) => `${label}: ${value}`,
  noted: (text: string, note: string) => `${text} (${note})`,
  list: (items: string[]) => items.join(", "),
  /** A term inside a line of text. In English that is the key itself, which flags and JSON use too. */
  term: (_kind: TermKind, key: string) => key,

  mode: {
    design: "Design review",
    "code-walkthrough": "Code walkthrough",
    requirements: "Requirements review",
    acceptance: "Acceptance review",
  },
  verdict: {
    APPROVED: "Approved",
    PASS_WITH_CAVEATS: "Passed with caveats",
    REQUEST_CHANGES: "Changes requested",
    NO_CONSENSUS: "No consensus",
    GAPS_FOUND: "Gaps found",
    PROCESS_BLOCK: "Review not finished",
    BLOCKED: "Nothing to review",
  },
  seatVerdict: { APPROVED: "Approves", REQUEST_CHANGES: "Objects", REJECTED: "Rejects", GAPS_FOUND: "Sees gaps" },
  role: { architecture: "Architecture", technical: "Technical", feasibility: "Feasibility" },
  stance: { raised: "Raises", agree: "Upholds", disagree: "Disputes", resolved: "Sees it fixed" },
  severity: { critical: "Critical", major: "Major", minor: "Minor" },
  status: {
    upheld: "Upheld",
    disputed: "Disputed",
    waived: "Waived",
    noted: "Noted",
    resolved: "Resolved",
    withdrawn: "Withdrawn",
  },
  level: { light: "Light", standard: "Standard", complex: "Complex" },
  trend: { converging: "Converging", stable: "Stable", diverging: "Diverging" },
  channel: { external: "External", local: "Local" },
  leftOut: {
    binary: "Binary",
    lockfile: "Lockfile",
    generated: "Generated",
    ignored: "Ignored by the config",
    private: "Keys or state, never sent",
    large: "Deleted or moved, and too large to show",
    submodule: "Submodule, not checked out",
  },
  work: { staged: "Staged work", uncommitted: "Uncommitted work" },
  decision: { "false-positive": "False positive", "accepted-risk": "Accepted risk" },
  round: (number: number) => `Round ${number}`,
  revision: (revision: number): string => (revision === 0 ? "First review" : `Re-review ${revision}`),
  roundTitle: (round: number): string =>
    round === 1 ? "Anonymous Independent Review" : round === 2 ? "Exchange Opinions" : "Final Positions",
  sections: "Sections",

  nextStep: "Next step",
  step: {
    resume: "Run the same review again. Every valid answer is kept, so only the missing calls are made.",
    mendFirst: "Put the error right first. Then review again: every valid answer is kept.",
    shrink: "Leave out what need not be read, which `--dry-run` shows, or have the user allow it all.",
    afterTrial: "For a real panel, run `xp-gate init --global`.",
    writeOut:
      "The input is too thin for an approval. Write it out in full, with headings and no placeholders, and review again.",
    approved: {
      design: "Read the report, then build. A change to the design needs a new review.",
      "code-walkthrough": "Push within the hour. Another commit needs a new walkthrough.",
      requirements: "Go on to the design.",
      acceptance:
        "This commit is accepted. After another, review again: only criteria whose files changed are asked. A push needs a walkthrough of this commit too.",
    },
    heldBy: {
      criteria: (blockers: string) =>
        `This commit is not accepted, since another specification of this branch has open blockers: ${blockers}. Build or defer them and review that specification again, or delete it and run this review again.`,
      text: (blockers: string) =>
        `No evidence was written, since blockers stand on text that this review did not read: ${blockers}. Put that text right and review it too, or delete it and run this review again, which costs no call.`,
      commits: (blockers: string) =>
        `No evidence was written, since blockers stand on commits that this review did not read: ${blockers}. Put them right, and review again with no "ignore" or --base that leaves them out.`,
    },
    afterDiff: "A diff is no design, so this opens no gate. For the push gate, review with `--mode code-walkthrough`.",
    commitIt: {
      staged: "This opens no gate yet. Commit what is staged, and its review then costs no call.",
      uncommitted: "This opens no gate yet. Commit all of this work, and its review then costs no call.",
    },
    publish: (command: string, againWith?: string) =>
      `Post the review with \`${command}\`.${againWith ? ` When the author has answered the blockers, review again with \`${againWith}\`.` : ""}`,
    /** By what was reviewed. Each ends the sentences below. */
    again: {
      text: 'and review again with `--addressed "what changed"`',
      commits: 'commit, and review again with `--addressed "what changed"`',
      staged: 'stage the fixes, and review again with `--staged` and `--addressed "what changed"`',
      uncommitted: 'and review again with `--uncommitted` and `--addressed "what changed"`',
    },
    fixLoop: {
      goOn: (ids: string, again: string) =>
        `All three seats uphold ${ids}. Without asking the user, fix the code, ${again} and \`--fix\`. If a fix would change the design or the scope, stop instead: ask the user, and list what you have changed.`,
      disputed: (ids: string, upheld: string) =>
        `${upheld && `Fix ${upheld}, which all three seats uphold, unless that would change the design or the scope. `}Stop there: the seats dispute ${ids}. Show the user both sides, and list what you have changed. The user has it fixed, or runs \`xp-gate waive ID --reason "why"\`.`,
      askFirst: "That rewrites history, so stop: ask the user, and list what you have changed.",
      listChanges: "List for the user each change that you made for the panel.",
    },
    allWaived: "Every blocker is waived. Run the same review again, and the panel votes again.",
    escalate: (times: number) =>
      `Escalate: this work has been rejected ${times} times in a row. Stop, and hand it to a person, who settles the blockers, waives them, or cuts the scope.`,
    acceptUnread: (files: string) =>
      `No evidence was written, since an "ignore" that the base's config does not have kept these files from the seats: ${files}. A person accepts that by running this review on a terminal, which costs no call. Or take them out of "ignore".`,
    acceptRenamed: (files: string) =>
      `No evidence was written, since no seat read these files, which were renamed from or to a name that is ignored, or is for keys or state: ${files}. A person accepts that by running this review on a terminal, which costs no call. Or undo the rename. If they are private, have "ignore" cover their new names, or later reviews can send them.`,
    answerGaps: (again: string) => `Have a person answer the gaps, put the answers into the statement, ${again}.`,
    fix: (again: string) => `Fix the blockers, ${again}.`,
    decide: (again: string, hasRoundsLeft: boolean) =>
      `A person decides: fix the disputed blockers, ${again}, or accept a risk with \`xp-gate waive ID --reason "why"\`, adding \`--remember\` to keep the decision for the team.${hasRoundsLeft ? " A larger `--max-rounds` lets the panel go on." : ""}`,
  },
  /** An agent does what it read last, so a next step meant for a person must not undo the skill's rules. */
  agentStep: {
    approved: {
      design:
        "Show the user the report, and wait for their word before you build. A changed design needs a new review.",
      "code-walkthrough":
        "Tell the user that this commit can be pushed for one hour. Another needs a new walkthrough, and edits that are not committed were not read.",
    },
    setTo: (value: string) => ` set to ${value}`,
    askToPost: (step: string) => `${step} Ask the user before you post.`,
    askFirst: (step: string, isDesign: boolean) =>
      `Ask the user before any change${isDesign ? " but to wording, format or missing acceptance criteria" : ""}. Once they agree: ${step}`,
  },

  reviewLine: (id: string, kind: string, continues: string | null, begun?: string) =>
    `Review ${id} (${kind})${begun ? `, begun ${begun}` : ""}${continues ? `, which continues ${continues}` : ""}${begun ? "." : ""}`,
  reused: (mayRestart: boolean) =>
    `The subject is unchanged, so its verdict is reused with no call.${mayRestart ? " --fresh starts over." : ""}`,
  stoppedBy: (code: string) => `Stopped by ${code}`,
  trialWarning:
    "This was a trial. Its three small models are unfit to judge real work, so it wrote no evidence, took none back, and left no findings for a real review.",
  unverifiedWarning: (role: string, model: string) =>
    `The ${role} seat's provider did not say which model answered, so ${model} is unverified.`,
  smallWindow: (model: string, window: number, parts: number, calls: number) =>
    `The server gives ${model} a window of ${grouped(window)} tokens, less than the config's. So the subject is read in ${grouped(parts)} parts, at ${grouped(calls)} calls or more in the first round. Raise the window at the server (for Ollama, OLLAMA_CONTEXT_LENGTH).`,
  lookUpsNotice:
    'The seats can read and search this project, so any tracked file, and the source of its dependencies, may reach their providers, with secrets masked. To keep files out, list them under "ignore" in .delphi-config.json; "lookups": 0 there turns this off.',
  unverified: "unverified",
  notReported: "not reported",
  seatLine: (verdict: string, confidence: number) => `${verdict}, confidence ${confidence}`,
  blockerCount: (count: number) => `${counted(count, "blocker")}.`,
  moreInReport: (count: number) => `… and ${count} more in the report`,
  withReason: (title: string, reason: string) => `${title}. Reason: ${reason}`,
  sameAsNote: (id: string) => `same as ${id}`,
  includes: (ids: string) => `includes ${ids}`,
  alsoAs: (whose: string) => `Also (${whose})`,
  sameFault: "the same fault",
  settles: (ids: string) => `settles ${ids}`,
  notRaisedAgain: "not raised again",
  spending: ({ calls, input_tokens, cached_tokens, cache_write_tokens, output_tokens, cost }: Spent) =>
    `${counted(calls, "call")}, ${counted(input_tokens, "input token")} (${grouped(cached_tokens)} cached${cache_write_tokens ? `, ${grouped(cache_write_tokens)} written to the cache` : ""}), ${counted(output_tokens, "output token")}${cost === undefined ? "" : `, cost ${amount(cost)}`}`,
  place: {
    line: (line: number) => `line ${line}`,
    alsoAt: (lines: string) => ` (or ${lines}: the quote stands more than once)`,
    quoteGone: "(the quote is gone)",
    unanchored: "(unanchored)",
    notIn: (file: string) => `${file} (not found there)`,
    standIn: "This finding is not tied to a line, so its location only stands in for one.",
  },
  /** The headings and labels of the text output and of `report.md`. */
  label: {
    blockers: "Blockers",
    gaps: "Gaps",
    minor: "Minor findings",
    where: "Where",
    quote: "Quote",
    why: "Why",
    detail: "What goes wrong",
    see: "See",
    fix: "Fix",
    raisedBy: "Raised by",
    lookedUp: "Looked up",
    files: "Files",
    read: "Read",
    leftOut: "Left out",
    evidence: "Evidence",
    report: "Report",
    usage: "Usage",
    warnings: "Warnings",
    panel: "Panel",
    askedFor: "Asked for",
    answeredBy: "Answered by",
    verdict: "Verdict",
    confidence: "Confidence",
    rounds: "Rounds",
    round: "Round",
    approving: "Approving",
    trend: "Trend",
    addressed: "Addressed",
    authorSays: "The author says",
  },

  whatChanged: "what changed",
  /** Of `xp-gate status`. */
  standing: {
    gates: "Gates",
    open: "open",
    closed: "closed",
    noBlockers: "No blocker is open.",
    command: "Run",
    mendFirst: (code: string, message: string) =>
      `Put right what stopped the last review first. Its answers are kept. ${code}: ${message}`,
    unguarded:
      "There are commits with no approved walkthrough. Git runs no push hook here, so it would push them all the same: `xp-gate init` installs one.",
    why: {
      escalate: "This work has been rejected five times in a row. A person decides how it goes on.",
      mend: "The store cannot be read.",
      accept: "The approval leaves files unread. A person accepts that by running the review on a terminal.",
      init: "No config names a panel. Choose three models first.",
      doctor: "The config or the team's decisions cannot be read.",
      resume: "The last review has not finished. Its answers are kept.",
      rerun: "The last review approved nothing, and no blocker is open. Have the panel vote again.",
      fix: "Fix the blockers, then review again. A person decides on a disputed one.",
      design: "Have a design reviewed.",
      renew: "The design's approval no longer holds.",
      commit: "The work in progress is approved. Commit it, and its walkthrough costs no call.",
      uncommitted: "There is work that is not committed. Review it now, or commit it first.",
      walkthrough: "There are commits that the push gate would refuse.",
      push: "The commits are approved, for an hour from their walkthrough.",
      nothing: "Nothing is waiting for a review.",
    },
  },

  tally: (approving: number, blockers: number) =>
    `${approving} of 3 seats approve · ${counted(blockers, "open blocker")}`,
  confidence: (confidence: number) => `confidence ${confidence}/10`,
  partial: "The input was partial, so it got one round, at low confidence. This review opens no gate.",
  warning: "Warning",
  addressed: "What the author addressed",

  movement: "How the panel moved",
  movementNote: "One track for each seat. An outline marks a change of position. Minor findings are not put to a vote.",
  noRound: "No round was finished, so no seat has a position yet.",
  finding: "Finding",
  seat: "Seat",
  seatVerdicts: "Verdict of each seat",
  openBlockers: "Open blockers",
  changed: "Changed position",
  noPosition: "No position",
  moreFindings: (count: number) => counted(count, "more finding"),

  findings: "Findings",
  noFindings: "No finding is on record.",
  group: { open: "Open blockers", waived: "Waived", minor: "Minor", closed: "Closed" },
  fix: "Suggested fix",
  waiver: "Waived by a person",
  settledByTeam: "Settled by the team",
  otherWordings: (count: number) => counted(count, "other wording"),
  sameAs: "Same as",
  inlineText: "Inline text",
  unanchored: "Unanchored: the seat quoted nothing that is in the subject.",
  alsoAt: (lines: string) => `The same words stand on line ${lines}, and the seat did not say which it meant.`,
  opened: (count: number) => `Looked up (${count})`,
  quoteGone: "The quoted text is no longer in the subject.",
  outside: "This file is not part of the subject.",
  earlierPositions: (count: number) => counted(count, "earlier position"),

  decisions: "The team's decisions",
  decisionsNote: "The seats were told of these entries of .delphi-decisions.yaml.",

  subject: "What was read",
  noFiles: "The subject was given as text, not as files.",
  filesRead: (count: number) => `${counted(count, "file")} read by every seat`,
  filesToRead: (count: number) => `${counted(count, "file")} for every seat to read`,
  filesLeftOut: (count: number) => `${counted(count, "file")} left out`,

  panel: "Models, tokens and time",
  requested: "Requested",
  resolved: "Answered as",
  unknownModel: "Unknown: the provider did not say",
  noAnswer: "No finished round",
  endpoint: "Endpoint",
  tokens: "Tokens",
  inAndOut: (input: string, output: string) => `${input} in · ${output} out`,
  calls: "Calls",
  inputTokens: "Input tokens",
  cachedTokens: "Of those, cached",
  outputTokens: "Output tokens",
  cost: "Cost",
  noCost: "Not known",
  time: "Time",
  seconds: (seconds: number) => `${seconds} s`,
  minutes: (minutes: number, seconds: number) => `${minutes} min ${seconds} s`,
  review: "Review",
  continues: "Continues",
  branch: "Branch",
  headRef: "Reviewed",
  withWork: "Includes",
  head: "Commit",
  base: "Base",
  contextLevel: "Level",
};

/** What the table of every language must have. */
export type Words = typeof ENGLISH;
