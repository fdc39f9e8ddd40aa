// The status bar: the active file's tightest budget, or why the server is not running.

import * as vscode from "vscode";
import { activeFile, coalesced } from "./editors";
import type { PreviewOptions } from "./preview/commands";
import { type Status, statusRequest } from "./protocol";
import type { Server } from "./server";

const ICONS = { fine: "$(eye)", near: "$(warning)", over: "$(error)" };
const BACKGROUNDS = {
  fine: undefined,
  near: new vscode.ThemeColor("statusBarItem.warningBackground"),
  over: new vscode.ThemeColor("statusBarItem.errorBackground"),
};
const MENU = [
  { label: "$(eye) Show what the agent reads", command: "agentreads.showPreview" },
  { label: "$(question) Why does this file load, or not?", command: "agentreads.why" },
  { label: "$(graph) Show where the tokens go", command: "agentreads.showCost" },
  { label: "$(list-tree) Show each agent's files", command: "agentreads.showTree" },
  { label: "$(checklist) Choose the agents you run…", command: "agentreads.chooseAgents" },
];

export function registerStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 101);
  item.name = "agentreads";
  let status: Status | null | undefined;
  const refresh = coalesced(async () => {
    const document = activeFile();
    status = document && (await server.ask(statusRequest, { uri: document.uri.toString() }));
    if (server.problem) {
      showProblem(item, server.problem);
    } else if (document && status) {
      server.serve(document);
      showStatus(item, status);
    } else {
      item.hide();
    }
    await vscode.commands.executeCommand("setContext", "agentreads.isRead", Boolean(status));
  });
  return vscode.Disposable.from(
    item,
    server.onDidChange(refresh),
    vscode.window.onDidChangeActiveTextEditor(refresh),
    vscode.commands.registerCommand("agentreads.status.menu", () => status && showMenu(status)),
  );
}

async function showMenu({ agent, text, level }: Status): Promise<void> {
  const picked = await vscode.window.showQuickPick(MENU, { title: text });
  if (picked) {
    await vscode.commands.executeCommand(picked.command, { agent, atCut: level === "over" } satisfies PreviewOptions);
  }
}

function showStatus(item: vscode.StatusBarItem, status: Status): void {
  const tooltip = new vscode.MarkdownString();
  for (const { title, detail } of status.agents) {
    // As code, a file's name can become neither a link nor an image.
    tooltip.appendMarkdown(`**${title}** \`${detail.replaceAll("`", "'")}\`  \n`);
  }
  item.text = `${ICONS[status.level]} ${status.text}`;
  item.tooltip = tooltip;
  item.accessibilityInformation = { label: `agentreads: ${status.text}`, role: "button" };
  item.backgroundColor = BACKGROUNDS[status.level];
  item.command = "agentreads.status.menu";
  item.show();
}

function showProblem(item: vscode.StatusBarItem, problem: string): void {
  item.text = "$(debug-disconnect) agentreads";
  item.tooltip = `${problem} Click to try again.`;
  item.accessibilityInformation = { label: problem, role: "button" };
  item.backgroundColor = BACKGROUNDS.near;
  item.command = "agentreads.restart";
  item.show();
}
