import { execFile, execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { parse } from "yaml";
import { REPOSITORY, scratchFolder } from "../support/project.js";

const textOf = (path) => readFileSync(join(REPOSITORY, path), "utf8");
export const [WORKFLOW, REPLIES_WORKFLOW, GITEA_WORKFLOW, GITLAB_JOB] =
  textOf("docs/ci.md").match(/(?<=```yaml\n).*?(?=```)/gs);
export const ACTION = parse(textOf("action.yml"));

/** This build in `folder`, as `package` and as `xp-gate.tgz`. It has no source, which would be built again under other tests. */
export function packInto(folder) {
  const { name, version, type, bin, files } = JSON.parse(textOf("package.json"));
  for (const path of files.filter((path) => existsSync(join(REPOSITORY, path)))) {
    cpSync(join(REPOSITORY, path), join(folder, "package", path), { recursive: true });
  }
  writeFileSync(join(folder, "package", "package.json"), JSON.stringify({ name, version, type, bin }));
  execFileSync("tar", ["-czf", "xp-gate.tgz", "package"], { cwd: folder });
  return folder;
}

/** The part of GitHub's expression language that the workflows and the action use. An unset name is the empty string. */
function evaluate(expression, contexts) {
  const lookUp = (name) => name.split(".").reduce((value, key) => value?.[key], contexts) ?? "";
  const code = expression.replace(/\b\w+(\.[\w-]+)+/g, (name) => JSON.stringify(lookUp(name)));
  return new Function("always", "contains", `return ${code}`)(
    () => true,
    (text, part) => text.includes(part),
  );
}

const fill = (text, contexts) =>
  String(text).replace(/\$\{\{(.*?)\}\}/g, (_, expression) => evaluate(expression, contexts));
const filled = (values, contexts) =>
  Object.fromEntries(Object.entries(values ?? {}).map(([name, text]) => [name, fill(text, contexts)]));

/** Stand-ins for the actions. `hub` is what a forge keeps between jobs: the repository and the cache. */
const ACTIONS = {
  "actions/setup-node": () => {},
  "actions/checkout": async ({ ref, "persist-credentials": persist }, { hub, workspace, env, token }) => {
    const git = (...args) => promisify(execFile)("git", args, { cwd: workspace, env });
    await git("init");
    await git("remote", "add", "origin", hub.repository);
    await git("config", "http.extraheader", `Authorization: Basic ${btoa(`x-access-token:${token}`)}`);
    await git("fetch", "origin");
    await git("checkout", "--detach", ref.replace("refs/heads/", "origin/"));
    if (persist === "false") await git("config", "--unset", "http.extraheader");
  },
  "actions/cache/restore": ({ path, "restore-keys": prefix }, { hub, workspace }) => {
    const saved = hub.caches.findLast((one) => one.key.startsWith(prefix) && one.path === (path ?? one.path));
    if (saved) cpSync(saved.folder, join(workspace, saved.path), { recursive: true });
    return { "cache-matched-key": saved?.key };
  },
  "actions/cache/save": ({ path, key }, { hub, workspace }) => {
    if (!existsSync(join(workspace, path)) || hub.caches.some((saved) => saved.key === key)) return;
    hub.caches.push({ key, path, folder: scratchFolder() });
    cpSync(join(workspace, path), hub.caches.at(-1).folder, { recursive: true });
  },
  "actions/upload-artifact": ({ path }, job) => {
    if (job.env.GITEA_ACTIONS || job.hub.isEnterprise) throw new Error("GHESNotSupportedError");
    job.page = readFileSync(path, "utf8");
  },
  "github/codeql-action/upload-sarif": ({ sarif_file }, job) => {
    job.sarif = readFileSync(sarif_file, "utf8");
  },
};

/** Runs one shell step as a runner does, and gives its outputs. */
async function runShell(script, stepEnv, job) {
  const files = scratchFolder();
  const [step, GITHUB_OUTPUT] = ["step.sh", "output"].map((name) => join(files, name));
  writeFileSync(step, script);
  const options = { cwd: job.workspace, env: { ...job.env, ...stepEnv, GITHUB_OUTPUT } };
  await new Promise((done) =>
    execFile("bash", ["--noprofile", "--norc", "-eo", "pipefail", step], options, (error, stdout, stderr) => {
      job.code ||= error?.code ?? 0;
      job.log += stdout + stderr;
      done(undefined);
    }),
  );
  const outputs = existsSync(GITHUB_OUTPUT) ? readFileSync(GITHUB_OUTPUT, "utf8").trim().split("\n") : [];
  return Object.fromEntries(outputs.map((line) => line.split("=")));
}

/** Runs a documented workflow's one job on a fresh workspace. It gives nothing for a job that the event skips. */
export async function runWorkflow(hub, { workflow = WORKFLOW, event, env, token, secrets = {}, inputs = {} }) {
  const [workspace, temp] = [scratchFolder(), scratchFolder()];
  const GITHUB_STEP_SUMMARY = join(temp, "summary.md");
  const job = { hub, workspace, token, env: { RUNNER_TEMP: temp, GITHUB_STEP_SUMMARY, ...env }, code: 0, log: "" };
  const contexts = {
    github: { run_id: 1, run_attempt: ++hub.runs, token, event },
    runner: { temp },
    secrets,
    steps: {},
  };
  const [{ if: condition, steps }] = Object.values(parse(workflow).jobs);
  if (condition && !evaluate(condition, contexts)) return undefined;

  const [first] = steps;
  const defaults = Object.fromEntries(Object.entries(ACTION.inputs).map(([name, input]) => [name, input.default]));
  // An action sees its inputs, and not the secrets.
  Object.assign(contexts, { inputs: filled({ ...defaults, ...first.with, ...inputs }, contexts), secrets: {} });
  async function use(step) {
    try {
      return await ACTIONS[step.uses.split("@")[0]](filled(step.with, contexts), job);
    } catch (error) {
      job.log += `${error}\n`;
      if (!step["continue-on-error"]) job.code ||= 1;
    }
  }
  for (const step of first.uses ? ACTION.runs.steps : steps) {
    if (job.code !== 0 && !step.if?.includes("always()")) continue;
    if (step.if && !evaluate(step.if, contexts)) continue;
    const outputs = await (step.run ? runShell(step.run, filled(step.env, contexts), job) : use(step));
    if (step.id) contexts.steps[step.id] = { outputs, outcome: job.code === 0 ? "success" : "failure" };
  }
  const annotations = [...job.log.matchAll(/^::(?:error|warning) title=(.*?)::/gm)].map(([, title]) => title);
  const summary = existsSync(GITHUB_STEP_SUMMARY) ? readFileSync(GITHUB_STEP_SUMMARY, "utf8") : "";
  return { ...job, annotations, summary, outcome: fill(ACTION.outputs.outcome.value, contexts) };
}

/** Runs the documented GitLab job as its runner does: the checkout, the cache, then the script in one shell. */
export async function runGitLabJob(hub, { head, env }) {
  const { script, cache } = parse(GITLAB_JOB)["delphi-review"];
  const variables = { CI_COMMIT_SHA: head, CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main", TMPDIR: scratchFolder() };
  const job = { hub, workspace: scratchFolder(), env: { ...variables, ...env }, code: 0, log: "" };
  const [path] = cache.paths;
  await ACTIONS["actions/checkout"]({ ref: head }, job);
  ACTIONS["actions/cache/restore"]({ "restore-keys": "" }, job);
  await runShell(script.join("\n"), {}, job);
  if (job.code === 0 || cache.when === "always") ACTIONS["actions/cache/save"]({ path, key: `${++hub.runs}` }, job);
  return job;
}
