import { blocker, SPECIFICATION, stream, vote } from "../support/provider.js";
import { PROVIDER_FAULTS } from "./provider-faults.js";

/** Each line of a subject has a mark of its own, so the log shows who was shown what. The objection is to the last. */
export function subjectOf(version, length) {
  const marks = Array.from({ length }, (_, at) => `rule_${version}_${at}_`);
  const lines = marks.map((mark) => `The ${mark} requirement is that an order is kept until it has been paid in full.`);
  return { marks, flaw: lines.at(-1), text: `# Orders\n\n${lines.join("\n")}\n` };
}

/** What a seat really thinks. `receipt` is a word that is in this answer alone, by which it can be found on disk. */
function opinionOf(call, { opinion, objector }, subject, receipt) {
  if (call.step === "specification") return { ...SPECIFICATION, design_decisions: [receipt] };
  const isObjector = call.role === objector && opinion !== "all approve";
  const upholds = opinion === "one objects, and all agree" || (opinion === "one holds out" && isObjector);
  const answer = vote(call, upholds ? "agree" : "disagree");
  const findings = [blocker(receipt, "", { severity: "minor" })];
  const objects = isObjector && call.round === 1 && call.prompt.includes(subject.flaw);
  if (!objects) return { ...answer, findings };
  return { ...answer, verdict: "REQUEST_CHANGES", findings: [...findings, blocker("Orders pile up", subject.flaw)] };
}

/** The provider's script for one run. It adds each call to `log`, with the seat's own answer if that was sent whole. */
export function panelScript({ plan, subject, faults, log, run, onCall }) {
  return async (call) => {
    const earlier = log.filter((entry) => entry.run === run && entry.seat === call.role).length;
    const prompt = new Set(call.prompt.match(/rule_\w+/g));
    const marks = subject.marks.filter((mark) => prompt.has(mark));
    const { role: seat, round, step } = call;
    const question = JSON.stringify([seat, step, marks[0], marks.length, call.ballot.toSorted()]);
    const entry = { run, seat, round, marks, question, receipt: `receipt-${log.length}-`, fault: null, answer: null };
    log.push(entry);
    await onCall?.(log.filter((other) => other.run === run).length);

    const honest = async (deliver = (text) => stream(call, text)) => {
      const answer = opinionOf(call, plan, subject, entry.receipt);
      if (call.response.destroyed) return;
      entry.answer = answer;
      await deliver(JSON.stringify(answer));
    };
    const fault = faults.find(
      ({ after, times, ...rest }) => rest.seat === seat && earlier >= after && earlier < after + times,
    );
    entry.fault = fault?.kind ?? null;
    await (fault ? PROVIDER_FAULTS[fault.kind].answer(call, honest) : honest());
  };
}
