import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { guardPush, verifyBuild } from "@xp-gate/core/gates";
import { expect } from "vitest";
import { REPOSITORY } from "../support/project.js";
import { blocker, configFor, fail, lookUp, refuse, vote } from "../support/provider.js";

/** A repository, its remote and a panel, with a model of what the panel has been shown and has rejected. */

/** Another build's `dist` folder, to show that the properties fail there. */
const OTHER_BUILD = process.env.XP_GATE_BUILD;
const BUILD = OTHER_BUILD ?? join(REPOSITORY, "dist");
const library = () => import(pathToFileURL(join(BUILD, "library.js")).href);

const FAULT = /fault\d+x/g;
const ZERO = "0".repeat(40);
const subjectOf = (call) =>
  /^<subject-(\w+)>\n([\s\S]*?)\n<\/subject-\1>$/m.exec(call.prompt)[2].replace(/^\d+:(?=[+ ])/gm, "");

/** Each line is unique, so a diff comes down to the lines that it adds and removes. Moved ones cancel out. */
function netLines(diff) {
  const all = new Set(diff.match(/^[+-]run\(.*/gm));
  return [...all].filter((line) => !all.has((line[0] === "+" ? "-" : "+") + line.slice(1)));
}

export function worldIn(top, provider, isNarrowed) {
  const main = join(top, "project");
  const world = {
    top,
    main,
    cwd: main,
    count: 0,
    feature: 0,
    ignored: [],
    counts: { reviews: 0, passed: 0, refused: 0 },
  };
  /** The faults that a seat has raised, each with its feature. In a design, one is dropped when its text is gone. */
  const [standing, everRejected] = [new Map(), new Set()];
  /** Signed lines that an approving panel has read, and those that reached a gated ref. */
  const [shown, passed] = [new Set(), new Set()];
  const answered = new Set();
  const remote = new Map();

  world.git = (...args) => execFileSync("git", args, { cwd: world.cwd, encoding: "utf8", stdio: "pipe" }).trim();
  world.tries = (...args) => spawnSync("git", args, { cwd: world.cwd, stdio: "ignore" }).status === 0;
  world.read = (path) => (existsSync(join(world.cwd, path)) ? readFileSync(join(world.cwd, path), "utf8") : "");
  world.list = (folder) =>
    existsSync(join(world.cwd, folder)) ? readdirSync(join(world.cwd, folder)).map((name) => `${folder}/${name}`) : [];
  world.write = (path, text) => {
    mkdirSync(dirname(join(world.cwd, path)), { recursive: true });
    writeFileSync(join(world.cwd, path), text);
  };
  world.remove = (path) => rmSync(join(world.cwd, path));
  world.commit = () =>
    world.tries("add", "--all", "src") && world.tries("commit", "--message", `Step ${++world.count}`);
  world.configure = () => {
    const config = configFor(provider.url, { ignore: world.ignored });
    writeFileSync(join(process.env.HOME, ".config/xp-gate/.delphi-config.json"), JSON.stringify(config));
  };
  world.setGates = (branches) => world.write(".delphi-config.json", JSON.stringify({ gates: { push: { branches } } }));

  /** Seats miss every fault unless they are sharp, and uphold each that they are reminded of and can see. */
  function answer(call, { isSharp, isGullible }) {
    const text = subjectOf(call).replace(/^[- ]run\(.*/gm, "");
    const lineOf = (fault) => text.split("\n").find((line) => line.includes(fault));
    const isInSight = (fault) =>
      subjectOf(call)
        .replace(/^-run\(.*/gm, "")
        .includes(fault);
    const ballot = [...call.prompt.matchAll(/^\{"id":"(F\d+)","severity":"\w+","title":"(\w+)"/gm)];
    const positions = ballot.map(([, id, fault]) => ({
      id,
      stance: isInSight(fault) && !isGullible ? "agree" : "resolved",
      reason: "",
    }));
    const found = isSharp && call.role === "technical" ? [...new Set(text.match(FAULT))] : [];
    const raised = found.filter((fault) => !call.prompt.includes(`"title":"${fault}"`));
    const findings = raised.map((fault) => blocker(fault, lineOf(fault).replace(/^\+/, "")));
    const objects = findings.length > 0 || positions.some(({ stance }) => stance === "agree");
    return objects ? refuse(findings, { positions }) : { ...vote(call, "resolved"), positions };
  }

  /** One seat raises what it finds while the others are still thinking, and the process is killed. */
  world.reviewAndKill = async () => {
    let raised;
    provider.script = (call) => {
      if (call.role !== "technical") return new Promise(() => {});
      const reply = answer(call, { isSharp: true });
      raised = reply.findings.map(({ title }) => title);
      return reply;
    };
    const child = spawn(process.execPath, [join(BUILD, "xp-gate.cjs"), "review", "--mode", "code-walkthrough"], {
      cwd: world.cwd,
      stdio: "ignore",
    });
    const closed = once(child, "close");
    const index = join(main, ".git/xp-gate/index.json");
    const isStored = () => raised?.every((fault) => existsSync(index) && readFileSync(index, "utf8").includes(fault));
    // Another build may never store them, so it is given a second.
    for (
      let waited = 0;
      child.exitCode === null && !isStored() && !(OTHER_BUILD && waited > 50);
      waited += Number(!!raised)
    )
      await sleep(20);
    child.kill("SIGKILL");
    await closed;
    for (const fault of raised ?? []) reject(fault);
  };

  function reject(fault) {
    standing.set(fault, world.feature);
    everRejected.add(fault);
  }

  /** `searchesFor` is what the seats look up. The result also has what that `found`. */
  world.review = async (
    request,
    { isSharp = false, isGullible = false, failsFor = undefined, searchesFor = undefined } = {},
  ) => {
    const isChange = request.mode === "code-walkthrough";
    const content = isChange ? world.git("rev-parse", "HEAD^{tree}") + world.git("diff") : "";
    const [read, repeated] = [new Set(), []];
    provider.calls = [];
    provider.script = (call) => {
      if (call.role === failsFor) return fail(call, 401, "No key");
      if (call.step === "specification") return undefined;
      if (searchesFor && call.turn === 0) return lookUp(["search", { pattern: searchesFor }]);
      const task = /^Round [2-5]\.[\s\S]*/m.exec(call.prompt)?.[0].replace(/context-\w+/g, "");
      // Commits that cancel out have no diff to be known by, so other commits are another question.
      const subject = subjectOf(call).includes("change no file") ? world.git("rev-parse", "HEAD") : subjectOf(call);
      const question = JSON.stringify([call.role, subject, task, content, everRejected.size, world.ignored]);
      if (answered.has(question) && !request.base && !request.fresh && !request.level) repeated.push(question);
      answered.add(question);
      for (const line of subjectOf(call).match(/^[+-]run\(.*/gm) ?? []) read.add(line);
      return answer(call, { isSharp, isGullible });
    };
    const result = await (await library()).review({ ...request, cwd: world.cwd }).catch((error) => {
      if (error.code?.startsWith("INVALID") || /names no commit|confirmed on a terminal/.test(error.message))
        return { findings: [], files: [] };
      throw error;
    });
    world.counts.reviews++;
    expect(repeated, "a stored answer was asked for again").toEqual([]);
    for (const line of read) shown.add(line);
    if (!failsFor) expect(result.verdict, JSON.stringify(result.error)).not.toBe("PROCESS_BLOCK");
    for (const { title, status } of result.verdict === "REQUEST_CHANGES" ? result.findings : []) {
      if (status === "upheld") reject(title);
    }
    if (!isChange && result.verdict === "APPROVED") checkBuild(request.files, result);
    return { ...result, found: provider.calls.flatMap(({ results }) => results).join() };
  };

  function opensBuild() {
    if (!OTHER_BUILD) return verifyBuild(world.cwd).ok;
    return (
      spawnSync(process.execPath, [join(OTHER_BUILD, "xp-gate.cjs"), "verify", "build"], { cwd: world.cwd }).status ===
      0
    );
  }

  function checkBuild(approved, result) {
    const faultsIn = (files) => files.flatMap((path) => world.read(path).match(FAULT) ?? []);
    const present = faultsIn(world.list("docs"));
    // The text is gone from the project. Should it come back, it blocks the files that are put to the panel.
    for (const fault of standing.keys()) if (/^fault9/.test(fault) && !present.includes(fault)) standing.delete(fault);
    const isOpen = opensBuild();
    world.counts[isOpen ? "passed" : "refused"]++;
    const blocked = [
      ...present.filter((one) => standing.get(one) === world.feature),
      ...faultsIn(approved).filter((one) => everRejected.has(one)),
    ];
    if (isOpen) expect(blocked, "rejected text passed the build gate").toEqual([]);
    else if (everRejected.size === 0) expect.fail(`the build gate is shut for no reason: ${result.next_step}`);
  }

  async function opensPush(refs) {
    if (!OTHER_BUILD) return (await guardPush(world.cwd, { remote: "origin", url: "", refs })).ok;
    const args = [join(OTHER_BUILD, "xp-gate.cjs"), "hook", "pre-push", "origin", "url"];
    return spawnSync(process.execPath, args, { cwd: world.cwd, input: refs }).status === 0;
  }

  function enter(ref, head) {
    remote.set(ref, head);
    if (isNarrowed && ref !== "refs/heads/main") return;
    for (const line of world.git("log", "--patch", "--format=", head).match(/^[+-]run\(.*/gm) ?? []) passed.add(line);
  }

  /** The faults that reached the tip of a gated ref before the panel had found them. */
  const escaped = new Set();

  world.push = async (ref) => {
    const [head, before] = [world.git("rev-parse", "HEAD"), remote.get(ref)];
    if (before === head) return;
    const isOpen = await opensPush(`HEAD ${head} ${ref} ${before ?? ZERO}\n`);
    world.counts[isOpen ? "passed" : "refused"]++;
    if (!isOpen) return;
    if (!isNarrowed || ref.endsWith("/main")) {
      const lines = netLines(world.git("diff", before ?? world.git("merge-base", "HEAD", "origin/main"), head));
      const brought = lines.flatMap((line) => (line[0] === "+" && line.match(FAULT)) || []);
      expect(
        brought.filter((one) => standing.has(one) && !escaped.has(one)),
        "rejected text was pushed",
      ).toEqual([]);
      for (const fault of brought) escaped.add(fault);
      // A forced push needs no review for the commits that it takes off the branch.
      const added = before ? netLines(world.git("diff", `${before}...${head}`)) : lines;
      const unread = added.filter((line) => !shown.has(line) && !passed.has(line));
      expect(unread, "unread lines were pushed").toEqual([]);
    }
    if (ref.startsWith("refs/for/")) return;
    world.git("push", "--force", "--no-verify", "origin", `HEAD:${ref}`);
    enter(ref, head);
  };

  /** A colleague's commit on the remote's `main`. */
  world.landOnMain = (path, text) => {
    const tree = join(top, `colleague${++world.count}`);
    world.git("worktree", "add", "--detach", tree, "origin/main");
    writeFileSync(join(tree, path), text);
    world.git("-C", tree, "add", path);
    world.git("-C", tree, "commit", "--message", "A colleague's work");
    world.git("-C", tree, "push", "--no-verify", "origin", "HEAD:refs/heads/main");
    world.git("worktree", "remove", "--force", tree);
    enter("refs/heads/main", world.git("rev-parse", "origin/main"));
  };

  mkdirSync(main, { recursive: true });
  world.configure();
  world.git("init", "--quiet", "--initial-branch=main", "--template=");
  world.git("init", "--quiet", "--bare", "--template=", "../origin.git");
  world.git("remote", "add", "origin", join(top, "origin.git"));
  for (const name of ["a", "b", "c"]) world.write(`src/${name}.js`, `run("${name} first");\nrun("${name} second");\n`);
  world.setGates(isNarrowed ? ["main"] : undefined);
  world.git("add", ".delphi-config.json");
  world.commit();
  world.git("push", "--quiet", "origin", "main");
  enter("refs/heads/main", world.git("rev-parse", "HEAD"));
  return world;
}
