// Where each agent's tokens go, largest first.

import * as vscode from "vscode";
import { type Cost, type CostGroup, costRequest } from "../protocol";
import type { Server } from "../server";
import type { Subject } from "./subject";
import { type Content, isFolded, registerView, type Row } from "./view";

const SEPARATOR = " · ";
const OVER_BUDGET = new vscode.ThemeIcon("warning", new vscode.ThemeColor("problemsWarningIcon.foreground"));
const GROUP_ICONS = { always: "sync", "on-touch": "go-to-file", twice: "copy" };
const ITEM_ICONS: Record<string, string> = {
  section: "symbol-number",
  import: "arrow-small-right",
  rule: "law",
  skill: "zap",
  subagent: "person",
  file: "file",
  read: "flame",
  repeat: "copy",
};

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
  return { label, description, tooltip: `${label}\n${description}`, icon, children: items.map(row) };
}

/** A description starts with the tokens. They go before the label, where a long heading cannot push them out of sight. */
function row({ kind, label, description, tooltip, target }: CostGroup["items"][number]): Row {
  const [figure, ...rest] = description.split(SEPARATOR);
  const icon = new vscode.ThemeIcon(ITEM_ICONS[kind] ?? "blank");
  return { label: `${figure}${SEPARATOR}${label}`, description: rest.join(SEPARATOR), tooltip, target, icon };
}
