import { projectOf, WALKTHROUGH } from "./project.mjs";
import { blocker, lookUp, refuse, vote, withCalls } from "./provider.mjs";
import { changeOf, withNeighbours } from "./subjects.mjs";
import { percent, targetTable, whole } from "./table.mjs";
import { inSeries, tokensSent } from "./traffic.mjs";

const SIZES = [200, 1000];
/** Long enough that the three seats' calls overlap. */
const DELAY = 1000;

/** A finding of about 100 tokens, in words that are the seat's own. */
function faultAt({ path, name, caller, firstChange }, role) {
  const detail = `As the ${role} reviewer reads it, ${name} now takes its value from the request and no longer checks it. When the field is absent the function returns nothing, and ${caller} passes that on as a success, so the order is confirmed although nothing was saved.`;
  const fix = "Raise an error when the field is absent, and have the caller report it.";
  return blocker(`${name} hides a failure (${role})`, firstChange.trim(), { file: path, detail, fix });
}

/** For each of two faults, a seat searches for the function's uses and then reads its caller. */
function scriptFor(leads) {
  const turns = [
    leads.map(({ name }) => ["search", { pattern: name }]),
    leads.map(({ caller }) => ["read_file", { path: caller }]),
  ];
  return (call) => {
    const checksAgain =
      call.round > 1 && (call.prompt.match(/"raised_by_all":true/g) ?? []).length < call.ballot.length;
    if ((call.round === 1 || checksAgain) && turns[call.turn]) return lookUp(...turns[call.turn]);
    return call.round === 1 ? refuse(leads.map((lead) => faultAt(lead, call.role))) : vote(call, "agree");
  };
}

async function sharedFaults(size) {
  const change = withNeighbours(changeOf(size));
  const project = projectOf(change);
  const script = scriptFor(change.leads.slice(0, 2));
  const { calls } = await withCalls(() => project.run(WALKTHROUGH, { exits: [1] }), { script, delay: DELAY });
  const ballots = calls.filter(({ round }) => round > 1);
  const [ballot, all] = [ballots, calls].map(tokensSent);
  const what = `${whole(size)} lines, two turns of look-ups, two faults that all raise`;
  return [
    {
      what: `${what}: the ballot's share of the input`,
      value: ballot / all,
      most: 0.25,
      show: percent,
      from: `${whole(ballot)}, ${whole(all)}; ${ballots[0].ballot.length} items`,
    },
    { what: `${what}: the ballot's calls in series`, value: inSeries(ballots), most: 1, show: whole },
  ];
}

export async function measureBallot() {
  const results = [];
  for (const size of SIZES) results.push(...(await sharedFaults(size)));
  return targetTable(results);
}
