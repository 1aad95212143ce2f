import { DelphiSetupError, plainLine, tryGit } from "@xp-gate/core";
import { type ForgeSite, jobOf, sitesOf } from "./sites.js";

/** A repository in which the pull request may be. */
export interface ForgeRepository {
  site: ForgeSite;
  repository: string;
  /** The request that the CI job runs for. */
  number?: number;
}

const FIX =
  "For a forge of your own, set GH_HOST, GITLAB_HOST, GITEA_HOST or FORGEJO_HOST to its address. For `publish`, `--repo URL` names the repository, and `--format markdown` prints the summary for any other forge.";

/** The hosts that serve SSH on port 443. */
const SSH_HOSTS: Record<string, string> = { "ssh.github.com": "github.com", "altssh.gitlab.com": "gitlab.com" };

function urlOf(remote: string): URL | undefined {
  const spelled = remote.includes("://") ? remote : remote.replace(/^([^/:]{2,}):\/?/, "ssh://$1/");
  return URL.canParse(spelled) && new URL(spelled).host ? new URL(spelled) : undefined;
}

/** SSH has a port of its own, and knows nothing of the path under which a forge's pages are served. */
function repositoryOn(site: ForgeSite, remote: URL): string | undefined {
  const web = new URL(site.web);
  const isHttp = /^https?:$/.test(remote.protocol);
  const hostname = remote.hostname.toLowerCase();
  if (isHttp ? remote.host !== web.host : (SSH_HOSTS[hostname] ?? hostname) !== web.hostname) return undefined;
  const prefix = isHttp ? web.pathname.replace(/\/?$/, "/") : "/";
  const path = remote.pathname.slice(prefix.length).replace(/(\.git)?\/*$/, "");
  const shape = site.kind === "gitlab" ? /^[\w.-]+(\/[\w.-]+)+$/ : /^[\w.-]+\/[\w.-]+$/;
  return remote.pathname.startsWith(prefix) && shape.test(path) ? path : undefined;
}

/** The remotes' addresses. A fork's pull requests are at its upstream, so that comes first. */
export function remotesOf(root: string): string[] {
  const rank = (name: string) => ["origin", "upstream"].indexOf(name);
  return [...(tryGit(root, ["remote", "--verbose"]) ?? "").matchAll(/^(\S+)\t(\S+) \(fetch\)/gm)]
    .sort(([, a = ""], [, b = ""]) => rank(b) - rank(a))
    .map(([, , url = ""]) => url);
}

/** Where to look, the likeliest place first: the repository that is `given`, else the CI job's, else the remotes. */
export function targetsOf(env: NodeJS.ProcessEnv, remotes: string[], given?: string): ForgeRepository[] {
  const sites = sitesOf(env);
  const job = given === undefined ? jobOf(env) : undefined;
  if (job) return [{ ...job, site: sites.find(({ web }) => web === job.site.web) as ForgeSite }];

  const urls = (given === undefined ? remotes : [given]).flatMap((remote) => urlOf(remote) ?? []);
  const targets = urls.flatMap((url) =>
    sites.flatMap((site) => {
      const repository = repositoryOn(site, url);
      return repository ? { site, repository } : [];
    }),
  );
  const unique = new Map(targets.map((target) => [`${target.site.web}/${target.repository}`, target]));
  if (unique.size > 0) return [...unique.values()];
  // Only the host is shown, since a remote's address may hold a password.
  const hosts = plainLine([...new Set(urls.map(({ host }) => host))].join(", "));
  const subject = given === undefined ? "No remote is" : "--repo is not";
  throw new DelphiSetupError(`${subject} a repository on a known forge${hosts && ` (found: ${hosts})`}. ${FIX}`);
}
