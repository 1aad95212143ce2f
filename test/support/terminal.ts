import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { BIN } from "./project.js";

/** Runs xp-gate in a real terminal, on a tmux server of the test's own. */
export function inTerminal(context, project, args, extra = {}) {
  context.skip(spawnSync("tmux", ["-V"]).status !== 0, "tmux is not installed: run test/tools/tmux.sh");
  const tmux = (...words) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", join(project.top, "tmux"), ...words], { encoding: "utf8" });
  const env = Object.entries({ ...project.env, TERM: "xterm-256color", ...extra }).map((pair) => pair.join("="));
  const shell = ["/bin/sh", "-c", '"$@"; echo "exit code $?"; read -r _', "-"];
  tmux(
    "new-session",
    "-d",
    "-x",
    "160",
    "-y",
    "200",
    "-c",
    project.root,
    "env",
    "-i",
    ...env,
    ...shell,
    process.execPath,
    BIN,
    ...args,
  );
  onTestFinished(() => void tmux("kill-server"));

  const screen = (...flags) => tmux("capture-pane", "-p", "-J", "-S", "-", ...flags).trimEnd();
  /** Clack marks the one open question with ◆, or with ▲ while it refuses the answer. */
  const open = () => /^[◆▲] [^◆▲◇]*$(?![\s\S])/m.exec(screen())?.[0] ?? "";
  const until = (read, text) => expect.poll(read, { timeout: 60_000, interval: 50 }).toContain(text);
  return {
    screen,
    /** Waits for an open question that shows `text`, presses the keys, and gives the question as it stood. */
    async answer(text, ...keys) {
      await until(open, text);
      const question = open();
      if (keys.length > 0) tmux("send-keys", "--", ...keys);
      return question;
    },
    /** Waits for `text` anywhere on the screen, and presses the keys. */
    async type(text, ...keys) {
      await until(screen, text);
      if (keys.length > 0) tmux("send-keys", "--", ...keys);
    },
    async exited() {
      await until(screen, "exit code");
      return Number(/exit code (\d+)/.exec(screen())[1]);
    },
  };
}
