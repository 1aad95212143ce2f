// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are shell scripts
import { shellWord } from "@xp-gate/host";

const HEADER = "#!/bin/sh\n# Written by `xp-gate init`.\n";

/**
 * The lines that go into a hook. They name no path of this machine, since the hook may be shared, and they start no
 * program but git, since PATH may be bare. Git's list of refs is handed on to the rest of the hook.
 */
export const GATE_BLOCK = `# >>> xp-gate: a push needs an approved code walkthrough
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
[ -z "$xp_gate_refs" ] || exec <<XP_GATE
\${xp_gate_refs%?}
XP_GATE
# <<< xp-gate
`;

/** Starts this installation for the block above. An installation that has gone closes the gate. */
export function launcher(command: string[]): string {
  const words = command.map(shellWord);
  return `${HEADER}${words.map((word) => `[ -f ${word} ] && `).join("")}exec ${words.join(" ")} hook pre-push "$@"
command -v xp-gate >/dev/null && exec xp-gate hook pre-push "$@"
echo "xp-gate refused the push: it or its Node has moved. Run 'xp-gate init' again, or delete .git/xp-gate/pre-push." >&2
exit 1
`;
}

/** Runs the user's own hook at its own path, so that it finds its name and its neighbours as before. */
export function relay(hook: string, first = ""): string {
  return `${HEADER}${first}[ -x ${shellWord(hook)} ] || exit 0\nexec ${shellWord(hook)} "$@"\n`;
}
