import { execFile, execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { parse } from "yaml";
import { REPOSITORY, scratchFolder } from "../support/project.js";

export const WORKFLOW = readFileSync(join(REPOSITORY, "docs", "ci.md"), "utf8").match(/```yaml\n(.*?)```/s)[1];

/** The part of GitHub's expression language that the workflow uses. An unset name is the empty string. */
function evaluate(expression, contexts) {
  const lookUp = (name) => name.split(".").reduce((value, key) => value?.[key], contexts) ?? "";
  const code = expression.replace(/\b\w+(\.\w+)+/g, (name) => JSON.stringify(lookUp(name)));
  return new Function("always", `return ${code}`)(() => true);
}

/** Stand-ins for the actions. `hub` is what GitHub keeps between jobs: the repository and the cache. */
const ACTIONS = {
  "actions/setup-node": () => {},
  "actions/checkout": ({ ref, "fetch-depth": depth = "1" }, { hub, workspace, env }) => {
    const git = (...args) => execFileSync("git", args, { cwd: workspace, env, stdio: "pipe" });
    git("init");
    git("remote", "add", "origin", hub.repository);
    git("fetch", "origin", ...(depth === "0" ? [] : [`--depth=${depth}`, ref]));
    git("checkout", "--detach", ref);
  },
  "actions/cache/restore": ({ path, "restore-keys": prefix }, { hub, workspace }) => {
    const saved = hub.caches.findLast(({ key }) => key.startsWith(prefix));
    if (saved) cpSync(saved.folder, join(workspace, path), { recursive: true });
  },
  "actions/cache/save": ({ path, key }, { hub, workspace }) => {
    if (!existsSync(join(workspace, path)) || hub.caches.some((saved) => saved.key === key)) return;
    hub.caches.push({ key, folder: scratchFolder() });
    cpSync(join(workspace, path), hub.caches.at(-1).folder, { recursive: true });
  },
  "actions/upload-artifact": ({ path }, job) => {
    if (existsSync(path)) job.page = readFileSync(path, "utf8");
  },
  "github/codeql-action/upload-sarif": ({ sarif_file }, job) => {
    job.sarif = readFileSync(sarif_file, "utf8");
  },
};

/** Runs one shell step as a runner does, and gives its outputs. */
async function runShell(script, stepEnv, job) {
  const files = scratchFolder();
  const [step, GITHUB_OUTPUT, GITHUB_PATH] = ["step.sh", "output", "path"].map((name) => join(files, name));
  writeFileSync(step, script);
  const options = { cwd: job.workspace, env: { ...job.env, ...stepEnv, GITHUB_OUTPUT, GITHUB_PATH } };
  await new Promise((done) =>
    execFile("bash", ["--noprofile", "--norc", "-eo", "pipefail", step], options, (error, stdout, stderr) => {
      job.code ||= error?.code ?? 0;
      job.log += stdout + stderr;
      done(undefined);
    }),
  );
  const linesOf = (file) => (existsSync(file) ? readFileSync(file, "utf8").trim().split("\n") : []);
  job.env.PATH = [...linesOf(GITHUB_PATH), job.env.PATH].join(delimiter);
  return Object.fromEntries(linesOf(GITHUB_OUTPUT).map((line) => line.split("=")));
}

/** Runs the documented job on a fresh workspace, for a pull request of `head` into `main`. */
export async function runWorkflow(hub, { head, env, vars, secrets }) {
  const [workspace, temp] = ["workspace", "temp"].map((name) => join(scratchFolder(), name));
  for (const folder of [workspace, temp]) mkdirSync(folder);
  const job = { hub, workspace, env: { ...env, RUNNER_TEMP: temp, GITHUB_BASE_REF: "main" }, code: 0, log: "" };
  const github = { run_id: 1, run_attempt: ++hub.runs, event: { pull_request: { number: 7, head: { sha: head } } } };
  const contexts = { github, runner: { temp }, vars, secrets, steps: {} };
  const fill = (text) => String(text).replace(/\$\{\{(.*?)\}\}/g, (_, expression) => evaluate(expression, contexts));
  const filled = (values = {}) => Object.fromEntries(Object.entries(values).map(([name, text]) => [name, fill(text)]));

  for (const step of parse(WORKFLOW).jobs.review.steps) {
    if (job.code !== 0 && !step.if?.includes("always()")) continue;
    if (step.if && !evaluate(step.if, contexts)) continue;
    const outputs = step.run
      ? await runShell(step.run, filled(step.env), job)
      : ACTIONS[step.uses.split("@")[0]](filled(step.with), job);
    if (step.id) contexts.steps[step.id] = { outputs, outcome: job.code === 0 ? "success" : "failure" };
  }
  const annotations = [...job.log.matchAll(/^::error title=(.*?)::/gm)].map(([, title]) => title);
  return { ...job, annotations, outcome: contexts.steps.review?.outputs.outcome };
}
