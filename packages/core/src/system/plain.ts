// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what must not reach a terminal
const ESCAPES = /\x1b\[[0-9;?]{0,32}[@-~]|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069]/g;

/**
 * Someone else's text, made fit for one line of a terminal or of an agent's context: no escapes, no line breaks, and
 * nothing that reads as one of the output's own markers or as a CI runner's command.
 */
export function plainLine(text: string, limit = Number.POSITIVE_INFINITY): string {
  const line = text
    .replace(ESCAPES, "")
    .replace(/[\s\x85]+/g, " ")
    .replace(/\[(?=DelphiReview|INPUT:)/gi, "[ ")
    .replace(/\b(consensus_ratio(?==)|verdict_status(?=:))/g, "$1 ")
    .replace(/##\[/g, "## [")
    .trim();
  return line.length > limit ? `${line.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…` : line;
}
