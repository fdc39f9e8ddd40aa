// The tree of each agent's load, once it has opened the active file.

import * as vscode from "vscode";
import { type Tree, type TreeNode, treeRequest } from "../protocol";
import type { Server } from "../server";
import type { Subject } from "./subject";
import { type Content, isFolded, registerView, type Row } from "./view";

const KIND_ICONS = {
  agent: "hubot",
  file: "file",
  import: "arrow-small-right",
  skills: "library",
  skill: "zap",
  subagents: "organization",
  subagent: "person",
  note: "blank",
};
const STATE_ICONS = {
  cut: new vscode.ThemeIcon("warning", new vscode.ThemeColor("problemsWarningIcon.foreground")),
  failed: new vscode.ThemeIcon("error", new vscode.ThemeColor("problemsErrorIcon.foreground")),
  idle: new vscode.ThemeIcon("circle-slash", new vscode.ThemeColor("disabledForeground")),
};

export function registerTree(server: Server, subject: Subject): vscode.Disposable {
  return registerView("agentreads.tree", server, subject, treeRequest, present);
}

function present({ folder, file, loads }: Tree): Content {
  return {
    description: `started in ${folder.name}`,
    // A zero-width space lets a long path wrap, so that the file's own name stays in sight.
    message: file ? `After reading ${file.name.replaceAll("/", "/\u200b")}` : undefined,
    rows: loads.map((load) => ({
      ...row(load.root),
      isFolded: isFolded(load, loads),
      preview: { uri: folder.uri, agent: load.agent },
    })),
  };
}

function row({ kind, state, label, description, tooltip, target, children }: TreeNode): Row {
  const icon = state === "loaded" ? new vscode.ThemeIcon(KIND_ICONS[kind]) : STATE_ICONS[state];
  return { label, description, tooltip, target, icon, children: children.map(row) };
}
