/** A pull request, or what GitLab calls a merge request. */
export interface PullRequest {
  number: number;
  url: string;
  branch: string;
  head: string;
}

export interface User {
  id: number;
  name: string;
}

export interface Comment {
  id: string;
  body: string;
  url: string;
  /** Null for a deleted account. */
  author: User | null;
  /** In milliseconds, by the forge's clock. */
  createdAt: number;
  isEdited: boolean;
  /** The same for all comments of one thread. Absent where the forge keeps no thread. */
  thread?: string;
  /** It stands on a line of the diff, and is not known to be a reply. */
  startsInlineThread: boolean;
}

/** A line of a diff. An added line has no old number, and a removed one no new number. */
export interface DiffLine {
  path: string;
  oldPath: string;
  line: number | null;
  oldLine: number | null;
  text: string;
}

/** One line, or several that follow each other in the new file. */
export type DiffLines = [DiffLine, ...DiffLine[]];

/** One pull request, as the token's account can read it. */
export interface RequestReader {
  request: PullRequest;
  title: string;
  description: string;
  author: User | null;
  /** The commit at which the request's diff starts. */
  mergeBase: string;
  /** The id of the token's account. */
  accountId(): Promise<number>;
  /** Whether this is the account that the forge gives to CI jobs, which it lists with no rights. */
  isJobAccount(user: User): boolean;
  /** Whether this user may push to the repository. Undefined when the token cannot find out. */
  mayWrite(user: User): Promise<boolean | undefined>;
  /** Everyone's. Those of one thread come in their order. */
  comments(): Promise<Comment[]>;
  /** What follows the fence of a block that replaces the lines that `addInline` was given. */
  suggestionLabel(lineCount: number): string;
}

/** One pull request, as the token's account can act on it. */
export interface Conversation extends RequestReader {
  addGeneral(body: string): Promise<void>;
  editGeneral(comment: Comment, body: string): Promise<void>;
  /** Gives the new comment's address. */
  addInline(lines: DiffLines, body: string): Promise<string>;
  editInline(comment: Comment, body: string): Promise<void>;
  /** To a comment that has a `thread`. */
  addReply(to: Comment, body: string): Promise<void>;
  setResolved(comment: Comment, isResolved: boolean): Promise<void>;
}

/** One repository on a forge. */
export interface Forge {
  openRequests(): AsyncIterable<PullRequest>;
  conversation(number: number): Promise<Conversation>;
}
