// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are shell scripts
import { shellWord } from "@xp-gate/host";

export const WRITTEN_BY = "# Written by `xp-gate init`.\n";
const HEADER = `#!/bin/sh\n${WRITTEN_BY}`;

const BLOCK_START = "# >>> xp-gate";

/**
 * Git LFS puts in no hook where one stands, and says nothing of it. So a hook of xp-gate's that has taken the place
 * does what LFS's own would have done, in a repository that uses LFS.
 */
const RUN_LFS = `xp_gate_lfs() {
  git config filter.lfs.clean >/dev/null || return 0
  [ -d "$(git rev-parse --git-common-dir)/lfs" ] || git config lfs.storage >/dev/null || return 0
  if command -v git-lfs >/dev/null; then git lfs "$@"; return; fi
  echo "This repository uses Git LFS, but git-lfs is not on PATH." >&2
  return 2
}
`;

const LFS_HOOKS = ["pre-push", "post-checkout", "post-commit", "post-merge"];

/**
 * The lines that go into a hook. They name no path of this machine, and they start no program but git, since PATH may
 * be bare. Git's list of refs is handed on to the rest of the hook.
 */
export function gateBlock({ forLfs = false } = {}): string {
  const lfs = `${RUN_LFS}printf %s "$xp_gate_refs" | xp_gate_lfs pre-push "$@" || exit\n`;
  return `${BLOCK_START}: a push needs an approved code walkthrough
xp_gate_refs=
while IFS= read -r xp_gate_ref; do xp_gate_refs="$xp_gate_refs$xp_gate_ref
"; done
xp_gate="$(git rev-parse --git-common-dir)/xp-gate/pre-push"
if [ -f "$xp_gate" ]; then
  printf %s "$xp_gate_refs" | (. "$xp_gate") || exit
elif command -v xp-gate >/dev/null; then
  printf %s "$xp_gate_refs" | xp-gate hook pre-push "$@" || exit
else
  echo "xp-gate is not set up in this clone, so this push was not checked." >&2
fi
${forLfs ? lfs : ""}[ -z "$xp_gate_refs" ] || exec <<XP_GATE
\${xp_gate_refs%?}
XP_GATE
# <<< xp-gate
`;
}

/** The hook in git's config, which git 2.54 and later run whatever has become of the hook files. */
export const CONFIGURED_HOOK =
  'gate() { ours="$(git rev-parse --git-common-dir)/xp-gate"; [ ! -f "$ours/standby" ] || . "$ours/standby"; }; gate';

/** What the configured hook runs. It yields to a hook file with the gate, whose refusal stops the user's hook too. */
export const STANDBY = `${HEADER}hook="$(git rev-parse --git-path hooks)/pre-push"
if [ -f "$hook" ] && [ -x "$hook" ]; then
  while read -r line; do case $line in "${BLOCK_START}"*) exit 0 ;; esac; done <"$hook"
fi
[ ! -f "$ours/pre-push" ] || . "$ours/pre-push"
`;

/** The script by which the hooks start this installation. If no xp-gate can be found, it refuses the push. */
export function launcher(command: string[]): string {
  const words = command.map(shellWord);
  return `${HEADER}${words.map((word) => `[ -f ${word} ] && `).join("")}exec ${words.join(" ")} hook pre-push "$@"
command -v xp-gate >/dev/null && exec xp-gate hook pre-push "$@"
echo "xp-gate refused the push: it or its Node has moved. Run 'xp-gate init' again, or delete .git/xp-gate/pre-push." >&2
exit 1
`;
}

/**
 * Runs the user's own hook at its own path, so that it finds its name and its neighbours as before. The folder is
 * looked up at each run, since it may change, or be relative to the work tree.
 */
export function relay(name: string): string {
  const otherwise = LFS_HOOKS.includes(name) ? `${RUN_LFS}xp_gate_lfs ${name} "$@"\n` : "";
  return `${HEADER}${name === "pre-push" ? gateBlock() : ""}xp_gate_folder=
while IFS= read -r xp_gate_value; do
  case $xp_gate_value in "" | *[/\\\\]xp-gate[/\\\\]hooks) ;; *) xp_gate_folder=$xp_gate_value ;; esac
done <<XP_GATE
$(git config --type=path --get-all core.hooksPath)
XP_GATE
xp_gate_hook="\${xp_gate_folder:-$(git rev-parse --git-common-dir)/hooks}/${name}"
if [ -x "$xp_gate_hook" ]; then exec "$xp_gate_hook" "$@"; fi
${otherwise}`;
}
