import { blocker, lookUp, SPECIFICATION, stream, vote } from "../support/provider.js";
import { PROVIDER_FAULTS } from "./provider-faults.js";

/** Each line of a subject has a mark of its own, so the log shows who was shown what. The objection is to the last. */
export function subjectOf(version, length) {
  const marks = Array.from({ length }, (_, at) => `rule_${version}_${at}_`);
  const lines = marks.map((mark) => `The ${mark} requirement is that an order is kept until it has been paid in full.`);
  return { marks, flaw: lines.at(-1), text: `# Orders\n\n${lines.join("\n")}\n` };
}

/** A file that is not under review. In each turn of look-ups a seat reads its next line. */
export const NOTES = { "notes.txt": "note_0_\nnote_1_\nnote_2_\n" };

function isToLookUp({ round, results, messages }, plan) {
  const isToldToVote = /no more look-ups|with no tool call/.test(messages.at(-1).text);
  return round > 0 && results.length < 2 * plan.turns && !isToldToVote;
}

/** What a seat really thinks. `receipt` is a word that is in this answer alone, by which it can be found on disk. */
function opinionOf(call, { opinion, objector, hasHistory, mode }, subject, receipt) {
  if (call.step === "specification") return { ...SPECIFICATION, design_decisions: [receipt] };
  const isObjector = call.role === objector && opinion !== "all approve";
  const upholds = opinion === "one objects, and all agree" || (opinion === "one holds out" && isObjector);
  const answer = vote(call, upholds ? "agree" : "disagree");
  const findings = [blocker(receipt, "", { severity: "minor" })];
  // After an approval of an earlier version, a review starts at Round 2.
  const firstRound = hasHistory && mode !== "requirements" ? 2 : 1;
  const objects = isObjector && call.round === firstRound && call.prompt.includes(subject.flaw);
  if (!objects) return { ...answer, findings };
  return { ...answer, verdict: "REQUEST_CHANGES", findings: [...findings, blocker("Orders pile up", subject.flaw)] };
}

/**
 * The provider's script for one run. It adds each call to `log`, with the seat's own turn if that was sent whole: a
 * vote as `answer`, or a look-up as the `note` that it should bring.
 */
export function panelScript({ plan, subject, faults, log, run, onCall }) {
  return async (call) => {
    const earlier = log.filter((entry) => entry.run === run && entry.seat === call.role).length;
    const prompt = new Set(call.prompt.match(/rule_\w+/g));
    const marks = subject.marks.filter((mark) => prompt.has(mark));
    const { role: seat, round, step } = call;
    const question = JSON.stringify([seat, step, marks[0], marks.length, call.ballot.toSorted(), call.results.length]);
    const sent = JSON.stringify(call.body);
    const entry = {
      run,
      seat,
      round,
      marks,
      question,
      /** The seat's earlier turns of look-ups that this request carries, and the results that it gives. */
      carried: log.filter(({ note, receipt }) => note && sent.includes(`\\"pattern\\":\\"${receipt}`)),
      results: call.results.join(),
      receipt: `receipt-${log.length}-`,
      fault: null,
      answer: null,
      note: null,
    };
    log.push(entry);
    await onCall?.(log.filter((other) => other.run === run).length);

    let lookUps: object | undefined;
    const honest = async (deliver = undefined) => {
      if (call.response.destroyed) return;
      if (!deliver && isToLookUp(call, plan)) {
        const line = entry.carried.length + 1;
        entry.note = `note_${line - 1}_`;
        const read = { path: "notes.txt", start_line: line, end_line: line };
        lookUps = lookUp(["read_file", read], ["search", { pattern: entry.receipt }]);
        return;
      }
      entry.answer = opinionOf(call, plan, subject, entry.receipt);
      await (deliver ?? ((text) => stream(call, text)))(JSON.stringify(entry.answer));
    };
    const fault = faults.find(
      ({ after, times, ...rest }) => rest.seat === seat && earlier >= after && earlier < after + times,
    );
    entry.fault = fault?.kind ?? null;
    await (fault ? PROVIDER_FAULTS[fault.kind].answer(call, honest) : honest());
    return lookUps;
  };
}
