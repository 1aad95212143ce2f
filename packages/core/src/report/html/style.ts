import { css } from "./markup.js";

/** A tone class (`good`, `bad`, …) sets `--tone`, from which each part mixes its own tints. */
export const STYLE = css`
  :root {
    color-scheme: light dark;
    --page: #f5f5f2; --card: #fff; --ink: #1d2127; --rule: #dddfdc; --quote: #fdf0b8;
    --good: #17683a; --bad: #b0261e; --warn: #805200; --calm: #1f58b0; --mute: #585f69;
    --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  }
  @media screen and (prefers-color-scheme: dark) {
    :root {
      --page: #111418; --card: #1a1e24; --ink: #e5e8ec; --rule: #333942; --quote: #4a3f12;
      --good: #6fd394; --bad: #ff9a8f; --warn: #ecbd5c; --calm: #8dbaff; --mute: #a4adb9;
    }
  }
  .good { --tone: var(--good) }
  .bad { --tone: var(--bad) }
  .warn { --tone: var(--warn) }
  .calm { --tone: var(--calm) }
  .mute { --tone: var(--mute) }

  * { box-sizing: border-box; margin: 0; min-width: 0 }
  body {
    max-width: 72rem; margin: auto; padding: 1.25rem 1.5rem 4rem; background: var(--page); color: var(--ink);
    font: 0.9375rem/1.55 system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif;
    overflow-wrap: anywhere;
  }
  section { margin-top: 2.25rem }
  section > h2 { font-size: 1.2rem; margin-bottom: 0.25rem }
  section > h3 { font-size: 1rem; margin-top: 1.25rem }
  ul { padding: 0; list-style: none }
  a { color: var(--calm); text-underline-offset: 0.15em }
  code { font: 0.9em var(--mono) }
  em { font-style: normal; color: var(--warn) }
  summary { cursor: pointer }
  svg { width: 1em; height: 1em; flex: none; fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round }
  .solid { fill: currentColor }
  :focus-visible { outline: 2px solid var(--calm); outline-offset: 2px }
  .card { margin-top: 0.75rem; background: var(--card); border: 1px solid var(--rule); border-radius: 10px }
  .columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(19rem, 100%), 1fr)); gap: 0 0.75rem; align-items: start }
  .aside, dt { color: var(--mute); font-size: 0.85rem; font-weight: 400 }
  .prose { white-space: pre-wrap }
  .prose code, pre { border-radius: 4px; background: var(--page) }
  .prose code { padding: 0.1em 0.25em }
  pre { margin: 0.4rem 0; padding: 0.5rem 0.7rem; font: inherit; white-space: pre-wrap; tab-size: 4 }
  .spoken, .terse td .pill span, .terse .seat span { position: absolute; clip-path: inset(50%); width: 1px; height: 1px; overflow: hidden }
  .status { color: var(--tone); font-size: 0.85rem; font-weight: 600; white-space: nowrap }
  .pill {
    position: relative; display: inline-flex; align-items: center; gap: 0.3em; padding: 0 0.65em; min-height: 1.3rem;
    border: 1px solid transparent; border-radius: 1rem; font-size: 0.78rem; font-weight: 600; white-space: nowrap;
    vertical-align: middle; color: var(--tone); background: color-mix(in srgb, var(--tone) 11%, var(--card));
  }
  .changed > .pill { border-color: var(--tone); outline: 1px solid var(--tone) }

  header, nav { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0.25rem 1.1rem; font-size: 0.85rem; color: var(--mute) }
  header time { display: inline-block }
  header b { color: var(--ink) }
  nav { justify-content: start }
  nav a { color: inherit }

  .summary { display: flex; border-top: 4px solid var(--tone) }
  .verdict { flex: 1; padding: 1.25rem 1.5rem }
  h1 { display: flex; align-items: center; gap: 0.6rem; font-size: 1.85rem; line-height: 1.2; letter-spacing: -0.01em; color: var(--tone) }
  h1 svg { font-size: 2.1rem; padding: 0.4rem; border-radius: 50%; background: var(--tone); color: var(--card) }
  .title { margin-top: 0.6rem; font-size: 1.1rem; font-weight: 600 }
  .verdict h2, h5 { margin-top: 1rem; font-size: 0.8rem; color: var(--mute) }
  .next-step code { display: inline-block; padding: 0.1em 0.3em; border-radius: 4px; background: var(--page) }
  .in-the-way { margin-top: 0.75rem; font-size: 0.875rem }
  .in-the-way li { display: flex; align-items: baseline; gap: 0.6rem; margin-top: 0.3rem }
  .in-the-way a { margin-right: 0.3rem; color: inherit; text-decoration-color: var(--rule) }
  .in-the-way .severity { min-width: 5.2em; text-align: center }
  :is(.in-the-way, .topic) a[href]:hover { text-decoration-color: currentColor }
  .seats { flex: 0 0 21rem; display: grid; border-left: 1px solid var(--rule) }
  .seats li { display: grid; grid-template-columns: 1fr auto; gap: 0 0.75rem; align-content: center; align-items: center; padding: 0.6rem 1.25rem }
  .seats li + li { border-top: 1px solid var(--rule) }
  .seats li > :nth-child(even) { justify-self: end }
  .notice { margin-top: 0.75rem; padding: 0.6rem 1rem; border-radius: 10px; background: color-mix(in srgb, var(--tone) 10%, var(--card)) }
  .notice b { color: var(--tone); font-size: 0.85rem }

  .legend { display: none; flex-wrap: wrap; align-items: center; gap: 0.4rem; margin-top: 0.4rem }
  .terse .legend { display: flex }
  .terse td .pill { padding: 0 0.3em }
  .terse :is(th, td):not(.topic) { padding-inline: 0.3rem }
  .terse thead th { font-size: 0.72rem }
  /* Right to left, so that a table too wide for the page opens at the newest round. */
  .tracks { position: relative; overflow-x: auto; direction: rtl; --topic: 15rem }
  .tracks + details { margin-top: 0.75rem }
  table { direction: ltr; width: 100%; border-spacing: 0; overflow-wrap: normal }
  th, td { padding: 0.1rem 0.6rem; font-weight: 400; text-align: center }
  thead th { padding-block: 0.5rem; font-size: 0.85rem; font-weight: 600; white-space: nowrap; vertical-align: bottom }
  thead small { display: block; color: var(--mute); font-weight: 400 }
  tbody tr:first-child > * { border-top: 1px solid var(--rule); padding-top: 0.5rem; --above: 0.4rem }
  tbody tr:last-child > *, tbody .topic { padding-bottom: 0.5rem; --below: 0.4rem }
  .topic { position: sticky; left: 0; z-index: 2; width: 34%; min-width: var(--topic); padding-left: 1rem; background: var(--card); text-align: left; overflow-wrap: anywhere }
  .topic a { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden; color: inherit; text-decoration-color: var(--rule) }
  .seat, thead th:nth-child(2), .counts th + td {
    position: sticky; left: var(--topic); z-index: 2; background: var(--card);
    border-right: 1px solid var(--rule); width: 1%; text-align: left; white-space: nowrap; font-size: 0.8rem;
  }
  .seat span, .counts th { color: var(--mute); font-size: 0.8rem }
  .counts td { font-weight: 600 }
  td { position: relative }
  td .pill { z-index: 1 }
  .criteria { overflow-x: auto }
  .criteria tr > * { padding: 0.5rem 0.75rem; text-align: left; vertical-align: top; font-size: 0.875rem }
  .criteria thead th:nth-child(2) { position: static; border: 0; font-size: 0.875rem }
  .criteria tbody tr > * { border-top: 1px solid var(--rule) }
  .criteria tbody th { white-space: nowrap }
  .criteria td:nth-child(3) { min-width: 16rem }
  .criteria code { overflow-wrap: break-word }
  .opens { border-left: 1px dashed var(--mute) }
  .from::before, .onward::after {
    content: ""; position: absolute; width: 50%; border-top: 2px solid color-mix(in srgb, var(--mute) 40%, var(--card));
    top: calc(50% + (var(--above, 0px) - var(--below, 0px)) / 2);
  }
  .from::before { left: 0 }
  .onward::after { right: 0 }

  .finding { scroll-margin-top: 1rem }
  .finding:target { border-color: var(--calm) }
  .finding > summary { display: flex; align-items: baseline; gap: 0.25rem 0.7rem; padding: 0.75rem 1rem; border-radius: 10px }
  .finding > summary::before { content: ""; flex: none; width: 0.45rem; height: 0.45rem; border: solid var(--mute); border-width: 0 2px 2px 0; transform: translateY(-1px) rotate(-45deg) }
  .finding[open] > summary::before { transform: translateY(-3px) rotate(45deg) }
  h4 { flex: 1; font-size: 1rem }
  h4 .aside { margin-right: 0.25rem; font-weight: 600 }
  .severity { flex: none; padding: 0 0.5em; border: 1px solid var(--mute); border-radius: 4px; font-size: 0.78rem; font-weight: 600 }
  .critical { border-color: var(--bad); background: var(--bad); color: var(--card) }
  .minor { border-color: var(--rule); color: var(--mute) }
  .case { display: grid; grid-template-columns: 2fr 3fr; gap: 0.75rem 1.5rem; align-items: start; padding: 0 1rem 1rem }
  .case h5 { margin-top: 0.6rem }
  figure { border: 1px solid var(--rule); border-radius: 6px; overflow: hidden }
  figure + figure { margin-top: 0.5rem }
  figcaption { padding: 0.3rem 0.75rem; background: var(--page); font-size: 0.85rem }
  figcaption em { display: block }
  .line { display: grid; grid-template-columns: 3.25rem 1fr; min-height: 1.6em; font: 0.8rem/1.6 var(--mono) }
  .line > :last-child { padding: 0 0.5rem; border-left: 3px solid transparent; white-space: pre-wrap; tab-size: 4 }
  .line > mark:last-child { border-color: var(--warn); background: var(--quote); color: inherit }
  .number { padding-right: 0.5rem; text-align: right; color: var(--mute); user-select: none }
  .added { background: color-mix(in srgb, var(--good) 11%, var(--card)) }
  .removed { background: color-mix(in srgb, var(--bad) 11%, var(--card)) }
  .reasons { display: grid; grid-template-columns: repeat(3, 1fr); gap: 0.75rem 1.5rem; padding: 0.75rem 1rem; border-top: 1px solid var(--rule); font-size: 0.875rem }
  .reasons .aside { display: block; font-size: 0.78rem }
  .finding details > summary { padding: 0 1rem 0.75rem; font-size: 0.85rem; color: var(--mute) }

  .files, .model, .figures { padding: 0.75rem 1rem }
  .files summary, .model h3 { font-size: inherit; font-weight: 600 }
  .model { align-self: stretch }
  .facts { font-size: 0.875rem }
  .files li { margin-top: 0.25rem }
  .facts div { display: grid; grid-template-columns: 6.5rem 1fr; align-items: baseline; margin-top: 0.15rem }
  section > .facts { padding: 0.75rem 1rem }
  .figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr)); gap: 0.5rem }
  .figures dd { font-size: 1.2rem; font-weight: 600 }

  @media (max-width: 46rem) {
    body { padding: 1rem 0.75rem 3rem }
    nav { flex-wrap: nowrap; overflow-x: auto; margin-inline: -0.25rem; padding: 0.25rem }
    nav a { flex: none }
    h1 { font-size: 1.3rem }
    .summary { display: block }
    .verdict { padding: 1rem }
    .seats { border-left: 0; border-top: 1px solid var(--rule) }
    .seats li { padding-inline: 1rem }
    .case, .reasons { grid-template-columns: 1fr }
    .finding > summary { flex-wrap: wrap }
    h4 { flex-basis: calc(100% - 1.5rem) }
    .finding .severity { margin-left: 1.15rem }
    .line { grid-template-columns: 2.5rem 1fr }
    .legend { display: flex }
    th, td { padding-inline: 0.3rem }
    thead th { font-size: 0.72rem; line-height: 1.25; white-space: normal }
    thead th:lang(zh) { white-space: nowrap }
    thead small { white-space: normal; word-break: keep-all }
    .tracks { --topic: 7.5rem }
    .topic { padding-left: 0.6rem; font-size: 0.8rem }
    .topic .aside, .topic .status { font-size: 0.72rem }
    td .pill { padding: 0 0.3em }
    td .pill span, .seat span { position: absolute; clip-path: inset(50%); width: 1px; height: 1px; overflow: hidden }
  }
  @media print {
    body { background: none }
    nav { display: none }
    .finding, tbody { break-inside: avoid }
  }
`;
