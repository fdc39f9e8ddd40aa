// Where each agent's tokens go, largest first.

import * as vscode from "vscode";
import { type Cost, type CostGroup, type CostItem, costRequest } from "../protocol";
import type { Server } from "../server";
import type { Subject } from "./subject";
import { type Content, isFolded, registerView, type Row } from "./view";

const SEPARATOR = " · ";
const OVER_BUDGET = new vscode.ThemeIcon("warning", new vscode.ThemeColor("problemsWarningIcon.foreground"));
const GROUP_ICONS = { always: "sync", "on-touch": "go-to-file", twice: "copy" };
const ICON_SIZE = 16;

export function registerCost(server: Server, subject: Subject): vscode.Disposable {
  return registerView("agentreads.cost", server, subject, costRequest, present);
}

function present({ folder, loads }: Cost): Content {
  return {
    description: `started in ${folder.name}`,
    rows: loads.map((load) => ({
      label: load.title,
      description: load.summary,
      tooltip: `${load.title}\n${load.summary}`,
      icon: load.budget !== null && load.tokens > load.budget ? OVER_BUDGET : new vscode.ThemeIcon("hubot"),
      isFolded: isFolded(load, loads),
      preview: { uri: folder.uri, agent: load.agent },
      children: load.groups.map(group),
    })),
  };
}

function group({ kind, label, description, items }: CostGroup): Row {
  const icon = new vscode.ThemeIcon(GROUP_ICONS[kind]);
  const largest = Math.max(1, ...items.filter(hasBar).map((item) => item.tokens));
  const children = items.map((item) => row(item, largest));
  return { label, description, tooltip: `${label}\n${description}`, icon, children };
}

/** The others are sums of several parts. */
function hasBar({ kind }: CostItem): boolean {
  return kind !== "read" && kind !== "more";
}

/** The tokens go before the label, where a long heading cannot push them out of sight. */
function row(item: CostItem, largest: number): Row {
  const { kind, label, detail, tooltip, tokens, runningShare, target } = item;
  const share = runningShare === null ? "" : `${Math.round(runningShare * 100)}% so far`;
  return {
    label: `${kind === "read" ? "+" : ""}${tokens.toLocaleString("en")}${SEPARATOR}${label}`,
    description: [share, detail].filter(Boolean).join(SEPARATOR),
    icon: hasBar(item) ? bar(tokens / largest) : new vscode.ThemeIcon(kind === "read" ? "flame" : "blank"),
    tooltip,
    target,
  };
}

/** As the row's icon, it takes no room from the label. Its colours suit both light and dark themes. */
function bar(share: number): vscode.Uri {
  const rectangle = (width: number, fill: string) => `<rect y="4" width="${width}" height="8" fill="${fill}"/>`;
  const shapes = rectangle(ICON_SIZE, "#8884") + rectangle(Math.max(1, Math.round(share * ICON_SIZE)), "#3b8eea");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${ICON_SIZE} ${ICON_SIZE}">${shapes}</svg>`;
  return vscode.Uri.from({ scheme: "data", path: `image/svg+xml;base64,${Buffer.from(svg).toString("base64")}` });
}
