import { expect, test } from "vitest";
import { subjectOfDocuments } from "../modes/documents/subject.js";
import { completenessOf } from "./completeness.js";

const BODY = "The service keeps each session in the database, and drops it after one hour without a request.";

test.for([
  [`# Sessions\n${BODY}`, "complete"],
  [`Sessions\n========\n${BODY}`, "complete"],
  [`== Sessions\n${BODY}`, "complete"],
  [`<h2>Sessions</h2><p>${BODY}</p>`, "complete"],
  [`---\ntitle: x\n---\n${BODY}`, "complete"],
  [`AC-1: ${BODY}`, "complete"],
  [`# Sessions\n${BODY}\nTODO: choose the database.`, "complete"],
  [`一、会话\n${"服务把每个会话保存在数据库里，一小时没有请求就删除。".repeat(3)}`, "complete"],
  [BODY, "partial"],
  ["# Sessions\nShort.", "partial"],
  ["# Sessions and their many limits\nTODO\n\n## Storage of the sessions\nTBD\n\n## Risks\n[fill in]", "partial"],
  [" \n", "none"],
  ["/delphi-review", "none"],
  ["Review this design, please!", "none"],
  ["启动delphi评审", "none"],
  ["Revisa este diseño, por favor", "none"],
  ["What does delphi do when two seats disagree?", "none"],
])("%j is %s", ([text, input]) => {
  expect(completenessOf(text, "design")).toBe(input);
});

test("any real statement is complete in requirements mode", () => {
  expect(completenessOf("用户可以注销", "requirements")).toBe("complete");
  expect(completenessOf("review the requirements", "requirements")).toBe("none");
});

test.for([
  "Todo items can be marked as done by their owner",
  "TODO lists are shared with the team",
  "Todo usuario debe confirmar su correo.\nTodo pedido caduca a las 24 horas.",
  "Placeholder text is shown in each empty field",
  "待定订单在 24 小时后自动取消",
  "占位符由用户的姓名替换",
  "Explain the error to the user in their language",
  "The greeting is Hello {{name}}, and it is sent once to every customer who has confirmed an address",
  "点击【按钮】后保存订单",
  "作为管理员，我希望点击【导出】和【打印】，以便存档。",
  "As an editor, I want <b> and <i> so that I can stress words.",
  "As a <b>buyer</b>, I want <b>refunds</b> so that <b>I can return goods</b>.",
  "When [Save] is pressed, then [Undo] is enabled",
])("the statement %j is no placeholder", (text) => {
  expect(completenessOf(text, "requirements")).toBe("complete");
});

test.for([
  "TODO",
  "todo: write this",
  "Goal: TBD",
  "待补充",
  "需求：待定",
  "Por definir",
  "Lorem ipsum dolor sit amet",
  "As a <role>, I want <feature> so that <benefit>.",
  "Story: As a [type of user], I want to [goal], so that [reason]",
  "Given {context}, when {event}, then {outcome}",
  "作为【角色】，我希望【功能】，以便【价值】。",
  "作为一名<用户>，我想要<活动>，以便于<商业价值>",
  "Como <rol>, quiero <acción> para <beneficio>",
])("the statement %j is one", (text) => expect(completenessOf(text, "requirements")).toBe("partial"));

const FILLED = {
  "values in brackets":
    "# [RFC] Export\n## Screens\n[Login page]\n[Export dialog]\n[Progress bar]\n## Fields\n- Roles: [admin, editor]\n- Formats: [csv, xlsx]\n- Size: [1, 500]\n## Flow\n[Browser] -> [Gateway] -> [Worker]\nThe user presses [Export] and gets a file.",
  "links, boxes and code":
    "# Export\n## Plan\n- [x] Read [the spec](a.md)\n- [ ] Serve /files/{id} as `List<File>`\n## Config\n```ini\n[server]\n[database]\n[cache]\n```",
  "Chinese tags":
    "# 导出\n## 功能\n【导出】按钮生成文件，保留七天。\n【取消】按钮停止任务。\n## 权限\n角色：[管理员，编辑]\n描述字段最多二百个字。",
  "Spanish rules":
    "# Reglas\n## Usuarios\nTodo usuario confirma su correo.\n## Pedidos\nTodo pedido caduca en un día.\nTodo pago se registra.",
  "the template's questions, answered": `# Sessions\n## Context\nWhat is the problem?\n${BODY}\n## Decision\nWhat will we do?\n${BODY}\n## Risks\nTBD`,
  "a title that was forgotten": `# Spec: [FEATURE NAME]\n## Storage\n${BODY}\n## Expiry\n${BODY}`,
  "many sections that do not apply": `# Sessions\n## Design\n${BODY.repeat(50)}\n${"## Not used\n".repeat(40)}`,
  "a tag that is only named": `# Page\nIt has one \`<script>\` and no \`<!--\` in it.\n## Sessions\n${BODY}`,
  "an HTML export": `<!doctype html><html><head><title>A</title><style>p{}</style></head><body><h1 class="t">Sessions</h1><p>${BODY}</p></body></html>`,
};

test.for(Object.entries(FILLED))("a design with %s is complete", ([, text]) => {
  expect(completenessOf(text, "design")).toBe("complete");
});

const UNFILLED = {
  "blanks inside sentences":
    "# Spec: [FEATURE NAME]\n**Status**: Draft\n## Stories\n1. **Given** [a state], **When** [an action], **Then** [a result]\n## Requirements\n- **R1**: The system must [capability, e.g. send mail]\n- **R2**: Users can [action]",
  braces:
    "# {short title}\n## Context\n{Describe the forces at play.}\n## Decision\nWe chose {option}, because {reason}.",
  "comments alone": `# Design of the service\n## Requirements\n<!-- ${BODY} -->\n## Interfaces\n<!--\n${BODY}\n-->\n## Risks and what we do about them`,
  "instructions in prose":
    "# Summary\nA short description of the change.\n# Motivation\nWhy is it needed? Who asked for it?\n# Design\nExplain it in enough detail that another person could build it.\n# Risks\nThis section should name what can go wrong.",
  "pages of advice": `# Plan: [FEATURE]\n## How to use it\n${BODY.repeat(6)}\n## Advice\n${BODY}\n## Stack\nLanguage: [language]\nStorage: [storage]\nTests: [framework]`,
  "an empty table":
    "# Requirements of the product\n## Functions\n| Id | Text |\n|---|---|\n| {{id}} | {{text}} |\n## Limits\n{{limits}}",
  "Chinese blanks":
    "# 【产品名称】需求文档\n## 背景\n（待补充）\n## 用户故事\n作为［角色］，我希望［功能］，以便［价值］。\n## 验收标准\n{验收标准}",
  "Chinese instructions":
    "# 设计文档\n## 一、背景\n请描述本需求的背景和要解决的问题。\n## 二、方案\n在此填写总体方案，以及各个接口的定义。\n## 三、风险\n有哪些风险？",
  "Spanish blanks":
    "# Historia\n## Descripción\nComo **[rol]**, quiero **[acción]** para **[beneficio]**.\n## Criterios de aceptación\n1. [detalles del criterio]\n## Riesgos\nPor definir",
  "Spanish instructions":
    "# Decisión\n## Contexto\nDescribe el problema y sus límites.\n## Opciones\n¿Qué otras opciones se evaluaron?\n## Efectos\nExplica qué cambia para el equipo.",
  "an HTML shell": `<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8"><title>Design</title><style>h1 { color: red }</style></head>\n<body><div id="root" class="app"></div><script>function start() { class A {} } // ${BODY}</script></body></html>`,
  "an HTML shell with headings":
    "<html><body><h1>Design of the session service</h1><h2>Requirements</h2><p></p><h2>Interfaces and storage</h2><p>&nbsp;</p></body></html>",
  "the text of an HTML shell":
    "# Requirements portal\nWe are sorry, but this page does not work without JavaScript enabled.\nLoading…",
};

test.for(Object.entries(UNFILLED))("a template with %s is partial", ([, text]) => {
  expect([completenessOf(text, "design"), completenessOf(text, "requirements")]).toEqual(["partial", "partial"]);
});

// At this size a search that is quadratic anywhere would outlast the test.
test.for([
  "[",
  "{",
  "<",
  "<!--",
  "<script>",
  "`",
  "```\n",
  "[a] ",
  "a\n",
  "a ",
  "_",
  "# a\n",
  "- ",
  "请",
  " ",
  "\n",
  "1.",
])("a flood of %j is judged to the end", (unit) =>
  expect(completenessOf(`Flood ${unit.repeat(400_000 / unit.length)}.`, "design")).not.toBe("none"),
);

test.for(["", "<title>Document</title>", "<title>Design</title>"])(
  "an empty page with the head %j is partial",
  (head) => {
    const text = `<!doctype html><html><head>${head}</head><body><div id="root"></div></body></html>`;
    const subject = subjectOfDocuments("design", [{ path: "a.html", text }], [], { decisions: [], warnings: [] });
    expect(subject.input).toBe("partial");
  },
);
