/** How the paths of such files end. None is a name for source code, so no code can be kept from the panel by it. */
const ENDINGS = [
  // Keys and key stores, Rails' `master.key` among them. A `.pem` is as often a certificate, and a key in it is masked.
  /[^/]*\.(?:key|p8|p12|pfx|ppk|jks|keystore|keytab|kdbx)/,
  /id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?|ssh_host_\w+_key|secring\.gpg/,
  // The state of infrastructure, which holds every generated password.
  /[^/]*\.tfstate(?:\.\d+)?(?:[.-]backup|\.bak|\.old|\.json|~)?|\.pulumi\/(?:stacks|backups|history)\/.+\.json(?:\.bak)?/,
  // What a cloud's console hands out. A browser numbers a second download.
  /[^/]*(?:root_?key|access_?keys?|secret_?key|credentials)(?: ?\(\d+\))?\.csv/,
  /(?:client_secret[^/]*|[^/]*service[-_]?account[-_]?key|[^/]*firebase-adminsdk[^/]*|application_default_credentials)\.json/,
  // Where tools keep a login.
  /[._]netrc|\.pgpass|pgpass\.conf|\.pypirc|\.git-credentials|\.?htpasswd|\.s3cfg|\.dockercfg|(?:[^/]*\.)?kubeconfig/,
  /\.aws\/credentials|\.gem\/credentials|\.cargo\/credentials(?:\.toml)?|\.kube\/config|\.docker\/config\.json|credentials\.tfrc\.json/,
  /\.?vault[-_](?:token|pass(?:word)?)(?:\.txt)?|tmp\/(?:local|development)_secret\.txt/,
];
const PRIVATE_PATH = new RegExp(`(?:^|/)(?:${ENDINGS.map(({ source }) => source).join("|")})$`, "i");

/** Why such a file is not sent, to follow its name in a message. */
export const PRIVATE_FILE_REASON = "is a file for keys or state, and such files are never sent to a model";

/**
 * Whether a file exists to hold keys or state. Masking cannot be trusted with these, since a key may stand in them with
 * no name or format to know it by. They are never sent, whichever way they come in. The path may be absolute.
 */
export function isPrivateFile(path: string): boolean {
  return PRIVATE_PATH.test(path.replaceAll("\\", "/"));
}
