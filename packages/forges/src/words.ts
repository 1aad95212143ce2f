import { counted, type ReviewRecord, WORDS } from "@xp-gate/core";

/** The words of the comments, beyond those that the reports have. */
const OWN = {
  en: {
    mergedInto: (id: string) => `Merged into ${id}`,
    notRaised: "No longer raised",
    whatWasRaised: "What was raised",
    held: "Blockers of an earlier review still stand, so this approval opens no gate.",
    unreadFiles:
      "A rename, or an `ignore` that the base's config lacks, kept files from the seats, so this approval opens no gate.",
    unfinished: "The panel could not finish, so there is no verdict on this commit. Run the review again to resume it.",
    more: (count: number) => `${counted(count, "more finding")} did not fit here. \`xp-gate report\` has them all.`,
    howTo: {
      reply: "Reply in this thread, and the panel votes again.",
      answer: (id: string) =>
        `To answer the panel, reply in a finding's thread or write \`/delphi answer ${id} TEXT\`.`,
      fix: "Push a change to have it reviewed again.",
      waive: (id: string) =>
        ` To accept the risk, someone with write access other than the author writes \`/delphi waive ${id} REASON\`.`,
      noWaiver: " A critical finding that no seat disputes cannot be waived.",
    },
    votedAgain: (name: string, standing: string) => `The panel read this and voted again on ${name}: **${standing}**`,
    noSecondBallot: (name: string) =>
      `This buys no further vote on ${name}. While the code is unchanged, a blocker gets one vote on replies, and it has had that one.`,
    foundByCode: (name: string) => `${name} was found by a check in code, so the panel does not vote on it.`,
    waivedBy: (name: string, by: string) => `${name} is waived by ${by}.`,
    waiverNoted: (name: string, by: string) => `${by} waives ${name}. That counts from the next run of the review.`,
    waiverFitsNothing: (name: string) =>
      `The present review does not raise ${name} in those words, or rates it graver. The waiver covers only that finding as it was posted. If another one stands for it, waive that by its own id.`,
    ignored: (cause: string) => `**Ignored.** ${cause}`,
    mustBeFixed: (name: string) =>
      `${name} is critical and no seat disputes it, so it cannot be waived. Fix it, or reply to it.`,
    blocksNothing: (name: string) => `${name} blocks nothing, so it needs no waiver.`,
    objection: {
      usage: (id: string) =>
        `Write \`/delphi waive ${id || "ID"} REASON\` or \`/delphi answer ${id || "ID"} TEXT\`, with the finding's id and your words.`,
      byAuthor: () => "The author of a request cannot waive its findings. Ask someone else with write access.",
      byJob: () => "The account that this job posts with cannot waive a finding. Use a person's own account.",
      noRights: () => "This command needs write access to the repository.",
      unknownRights: () =>
        "The review's token may not find out whether you have write access. Give it that right (on Gitea, use an organisation owner's token with `read:organization`), and comment again.",
      edited: () => "This comment was edited, and others can edit a comment too. Write the waiver in a new one.",
      unknownId: (id: string) => `No finding ${id} was posted on this request.`,
      unclearId: (id: string, name: string) =>
        `${id} has stood for more than one finding on this request. It is now ${name}. If you mean that one, write the command again.`,
    },
  },
  zh: {
    mergedInto: (id: string) => `已并入 ${id}`,
    notRaised: "不再提出",
    whatWasRaised: "原问题",
    held: "此前评审的阻塞问题仍未解决，本次通过不能用于通过门禁。",
    unreadFiles: "重命名或基线配置中没有的 `ignore` 使部分文件未交给席位，本次通过不能用于通过门禁。",
    unfinished: "评审未能完成，此提交尚无结论。再次运行评审即可继续。",
    more: (count: number) => `另有 ${count} 个问题未能列出，完整内容见 \`xp-gate report\`。`,
    howTo: {
      reply: "在此讨论中回复，评审组会再次表决。",
      answer: (id: string) => `如需答复评审组，请在问题的讨论中回复，或评论 \`/delphi answer ${id} 内容\`。`,
      fix: "推送修改后会重新评审。",
      waive: (id: string) => `如要接受风险，请作者以外有写权限的人评论 \`/delphi waive ${id} 原因\`。`,
      noWaiver: "没有席位提出异议的严重问题不能豁免。",
    },
    votedAgain: (name: string, standing: string) => `评审组已阅读回复，并对 ${name} 再次表决：**${standing}**`,
    noSecondBallot: (name: string) =>
      `这条回复不会让 ${name} 再次表决。代码不变时，每个阻塞问题只因回复表决一次，这一次已经用过。`,
    foundByCode: (name: string) => `${name} 是程序检查发现的，评审组不对它表决。`,
    waivedBy: (name: string, by: string) => `${name} 已由 ${by} 豁免。`,
    waiverNoted: (name: string, by: string) => `${by} 豁免了 ${name}，下次运行评审时生效。`,
    waiverFitsNothing: (name: string) =>
      `本次评审没有以原来的措辞提出 ${name}，或提高了它的严重程度。豁免只适用于发布时的那个问题。如果另一个问题取代了它，请用新的编号再次豁免。`,
    ignored: (cause: string) => `**已忽略。** ${cause}`,
    mustBeFixed: (name: string) => `${name} 是严重问题，且没有席位提出异议，因此不能豁免。请修复它，或回复说明理由。`,
    blocksNothing: (name: string) => `${name} 并未阻塞，无需豁免。`,
    objection: {
      usage: (id: string) =>
        `请写成 \`/delphi waive ${id || "编号"} 原因\` 或 \`/delphi answer ${id || "编号"} 内容\`，编号和说明都不能省略。`,
      byAuthor: () => "请求的作者不能豁免其中的问题。请另找一位有写权限的人。",
      byJob: () => "此任务发布评论所用的账号不能豁免问题。请使用个人账号。",
      noRights: () => "此命令需要仓库的写权限。",
      unknownRights: () =>
        "评审所用的令牌无权查询你是否有写权限。请授予该权限（在 Gitea 上，使用组织所有者的令牌，并带有 `read:organization`），然后重新评论。",
      edited: () => "这条评论被编辑过，而其他人也能编辑评论。请另发一条评论来豁免。",
      unknownId: (id: string) => `此请求上没有发布过问题 ${id}。`,
      unclearId: (id: string, name: string) =>
        `在此请求上，${id} 先后指过不同的问题，现在是 ${name}。如果你指的就是它，请再发一次命令。`,
    },
  },
};

export function wordsOf({ language }: ReviewRecord) {
  return { ...WORDS[language], ...OWN[language], colon: WORDS[language].labelled("", "") };
}

export type Words = ReturnType<typeof wordsOf>;
