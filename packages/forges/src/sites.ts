import { DelphiSetupError } from "@xp-gate/core";

type ForgeKind = "github" | "gitlab" | "gitea";

/** One installation of a forge. */
export interface ForgeSite {
  kind: ForgeKind;
  /** Neither address ends in a slash. */
  web: string;
  api: string;
  /** The variables that may hold its token, the first choice first. */
  tokenNames: string[];
}

/** What a CI job's variables say of the job's own forge. */
interface Job {
  site: ForgeSite;
  repository: string;
  number?: number;
}

function addressIn(name: string, value: string): string {
  const spelled = value.includes("://") ? value.trim() : `https://${value.trim()}`;
  if (!/^https?:\/\//i.test(spelled) || !URL.canParse(spelled)) {
    // Not quoted: it may be a token in the wrong variable.
    throw new DelphiSetupError(`${name} is not the address of a forge. Write it as https://git.example.com.`);
  }
  const { origin, pathname } = new URL(spelled);
  return origin + pathname.replace(/\/+$/, "").replace(/\/api\/v\d$/, "");
}

function github(web: string): ForgeSite {
  const { host } = new URL(web);
  return host === "github.com" || host.endsWith(".ghe.com")
    ? { kind: "github", web, api: `https://api.${host}`, tokenNames: ["GH_TOKEN", "GITHUB_TOKEN"] }
    : { kind: "github", web, api: `${web}/api/v3`, tokenNames: ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"] };
}

function gitlab(web: string): ForgeSite {
  return { kind: "gitlab", web, api: `${web}/api/v4`, tokenNames: ["GITLAB_TOKEN"] };
}

function gitea(web: string, ...tokenNames: string[]): ForgeSite {
  return { kind: "gitea", web, api: `${web}/api/v1`, tokenNames };
}

const BY_VARIABLE: Record<string, (web: string) => ForgeSite> = {
  GH_HOST: github,
  GITLAB_HOST: gitlab,
  GITEA_HOST: (web) => gitea(web, "GITEA_TOKEN"),
  FORGEJO_HOST: (web) => gitea(web, "FORGEJO_TOKEN"),
};

export function jobOf(env: NodeJS.ProcessEnv): Job | undefined {
  const numbered = (digits?: string) => (digits ? { number: Number(digits) } : {});
  if (env.GITLAB_CI && env.CI_SERVER_URL && env.CI_PROJECT_PATH) {
    const repository = env.CI_MERGE_REQUEST_PROJECT_PATH || env.CI_PROJECT_PATH;
    const site = gitlab(addressIn("CI_SERVER_URL", env.CI_SERVER_URL));
    return { site, repository, ...numbered(env.CI_MERGE_REQUEST_IID) };
  }
  if (!env.GITHUB_ACTIONS || !env.GITHUB_SERVER_URL || !env.GITHUB_REPOSITORY) return undefined;
  // The runners of Gitea and Forgejo set GitHub's variables too. On all three, GITHUB_TOKEN is the job's own.
  const web = addressIn("GITHUB_SERVER_URL", env.GITHUB_SERVER_URL);
  const isGitea = env.GITEA_ACTIONS || env.FORGEJO_ACTIONS || env.GITHUB_API_URL?.endsWith("/api/v1");
  const site = isGitea ? gitea(web, "GITEA_TOKEN", "FORGEJO_TOKEN") : github(web);
  return {
    site: { ...site, tokenNames: [...new Set([...site.tokenNames, "GITHUB_TOKEN"])] },
    repository: env.GITHUB_REPOSITORY,
    ...numbered(/^refs\/pull\/(\d+)\//.exec(env.GITHUB_REF ?? "")?.[1]),
  };
}

/**
 * The forges that a token may go to. They come from the environment alone, never from a repository or a remote's
 * name. Each variable holds the token of one site: the one that the user names, else the job's, else the public one.
 */
export function sitesOf(env: NodeJS.ProcessEnv): ForgeSite[] {
  const named = Object.entries(BY_VARIABLE).flatMap(([name, site]) =>
    env[name]?.trim() ? site(addressIn(name, env[name])) : [],
  );
  const all = [...named, jobOf(env)?.site ?? [], github("https://github.com"), gitlab("https://gitlab.com")].flat();
  const ownerOf = (name: string) => all.find(({ tokenNames }) => tokenNames.includes(name))?.web;
  const names = [...new Set(all.flatMap(({ tokenNames }) => tokenNames))];
  return all.map((site) => ({ ...site, tokenNames: names.filter((name) => ownerOf(name) === site.web) }));
}

export function tokenFor({ web, kind, tokenNames }: ForgeSite, env: NodeJS.ProcessEnv): string {
  const name = tokenNames.find((known) => env[known]?.trim());
  if (!name) {
    const jobToken = kind === "gitlab" && env.CI_JOB_TOKEN ? " CI_JOB_TOKEN cannot post comments." : "";
    throw new DelphiSetupError(
      tokenNames.length > 0
        ? `There is no token for ${web}. Set ${tokenNames.join(" or ")}.${jobToken}`
        : `The usual token for ${web} is set aside for another host. Set ${kind === "github" ? "GH" : kind.toUpperCase()}_HOST to ${web}, and give its token.`,
    );
  }
  const token = (env[name] as string).trim();
  if (/[^!-~]/.test(token)) throw new DelphiSetupError(`${name} holds a character that no token has. Copy it again.`);
  return token;
}
